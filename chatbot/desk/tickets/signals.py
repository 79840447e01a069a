from django.dispatch import Signal

# Sent even where nothing changed, which confirms an automatic assignment.
assigned_by_staff = Signal()
