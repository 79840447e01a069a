from django.urls import URLPattern, URLResolver, include, path
from django.views.generic import RedirectView

from chatbot.fusion.views import draft_merges
from chatbot.guides.admin import (
    columns,
    decisions,
    guides,
    links,
    preview,
    progress,
    releases,
    rows,
    trying,
    upload,
)

app_name = "guides"

draft_patterns: list[URLPattern | URLResolver] = [
    path("", preview.changes, name="draft"),
    path("columns/", columns.confirm, name="columns"),
    path("source/", include("chatbot.prose.urls")),
    path("warnings/", preview.warnings, name="warnings"),
    path("merges/", draft_merges, name="merges"),
    path("replay/", preview.replay, name="replay"),
    path("try/", trying.try_it, name="try"),
    path("links/", links.listing, name="links"),
    path("links/<slug:row_id>/", links.correct, name="link"),
    path("links/<slug:row_id>/confirm/", links.confirm, name="confirm_link"),
    path("rows/", rows.listing, name="rows"),
    path("rows/new/", rows.edit, name="add_row"),
    path("rows/<slug:row_id>/", rows.edit, name="row"),
    path("rows/<slug:row_id>/keep/", rows.keep_live, name="keep_row"),
    path("rows/<slug:row_id>/undo/", rows.undo, name="undo_row"),
    path("publish/", decisions.publish, name="publish"),
    path("unschedule/", decisions.unschedule, name="unschedule"),
    path("discard/", decisions.discard, name="discard"),
]
urlpatterns = [
    path("", RedirectView.as_view(pattern_name="admin:index")),
    path("upload/", upload.upload, name="upload"),
    path("template.xlsx", upload.template, name="template"),
    path("drafts/<uuid:draft_id>/", include(draft_patterns)),
    path("versions/<uuid:version_id>/", guides.browse, name="guide"),
    path("versions/<uuid:version_id>/export.<slug:suffix>", guides.export, name="export"),
    path("versions/<uuid:version_id>/edit/", guides.edit, name="edit_guide"),
    path("versions/<uuid:version_id>/remove/", guides.remove, name="remove"),
    path("releases/", releases.listing, name="releases"),
    path("releases/<int:release>/restore/", releases.roll_back, name="roll_back"),
    path("operations/<int:operation_id>/", progress.operation, name="operation"),
    path("operations/<int:operation_id>/state/", progress.state, name="operation_state"),
]
