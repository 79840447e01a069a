# From the repository's root:
#   docker build -f deploy/Dockerfile --target web -t wenban .            serves, without torch
#   docker build -f deploy/Dockerfile --target train -t wenban-train .    trains too
# For GPUs, add --build-arg TORCH_INDEX= to the second: PyPI's torch is the CUDA build.
ARG BASE=python:3.11-slim-bookworm

FROM ${BASE} AS wheel
WORKDIR /source
COPY pyproject.toml README.md ./
COPY chatbot chatbot
COPY kg kg
COPY nlp nlp
COPY static static
COPY templates templates
RUN pip wheel --no-deps --wheel-dir /wheel .

FROM ${BASE} AS web
ENV PIP_NO_CACHE_DIR=1 PYTHONUNBUFFERED=1 WENBAN_HOME=/var/lib/wenban HF_HOME=/var/lib/wenban/downloads
COPY requirements.txt /opt/wenban/
COPY --from=wheel /wheel /opt/wenban/
RUN pip install --constraint /opt/wenban/requirements.txt /opt/wenban/*.whl \
    && useradd --uid 10001 --user-group --home-dir /var/lib/wenban wenban \
    && install --directory --owner wenban --group wenban --mode 700 /var/lib/wenban /srv/wenban /backups
USER 10001
WORKDIR /var/lib/wenban
EXPOSE 8000
ENTRYPOINT ["wenban"]
CMD ["serve", "--host", "0.0.0.0"]

FROM web AS train
ARG TORCH_INDEX=https://download.pytorch.org/whl/cpu
USER root
RUN pip install ${TORCH_INDEX:+--index-url "$TORCH_INDEX"} "$(grep ^torch== /opt/wenban/requirements.txt)" \
    && pip install --constraint /opt/wenban/requirements.txt "$(echo /opt/wenban/*.whl)[train]"
USER 10001
