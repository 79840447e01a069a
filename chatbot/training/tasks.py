from chatbot.celery import app
from chatbot.locks import lock
from chatbot.server.children import start_child
from chatbot.training import jobs
from chatbot.training.models import Job


@app.task
def train(job_id: int) -> None:
    """In a process of its own, which gives its memory back and can be killed alone."""
    queued = Job.objects.filter(pk=job_id, state=Job.State.QUEUED)
    # `resume` sends a job again and again until it starts.
    with lock(f"job {job_id}", wait=False) as taken:
        if taken and queued.exists():
            with start_child("train", "--job", str(job_id)) as process:
                code = process.wait()
            # One that died after it had begun is for `resume` to try again.
            if code and queued.exists():
                jobs.finish(job_id, Job.State.FAILED, f"The training process ended with code {code}.")
