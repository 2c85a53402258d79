# A worker for Dataflow, Flink, Spark or Dask. See docs/clusters.md. From the repository's root:
#   docker build -f docker/worker.Dockerfile --build-arg BEAM=2.79.0 -t concuerda-worker .

# Both must be those of the machine that launches the jobs.
ARG PYTHON=3.11
ARG BEAM=2.79.0

FROM apache/beam_python${PYTHON}_sdk:${BEAM} AS beam

FROM python:${PYTHON}-slim
ARG BEAM
# Beam's extras: gcp for gs://, aws for s3://, azure for azfs://.
ARG STORES=gcp

ENV CONCUERDA_CACHE=/var/cache/concuerda \
    NUMBA_CACHE_DIR=/var/cache/concuerda/numba \
    OMP_NUM_THREADS=1 \
    OPENBLAS_NUM_THREADS=1

COPY --from=beam /opt/apache/beam /opt/apache/beam
RUN --mount=type=bind,target=/source,rw \
    pip install --no-cache-dir "apache-beam[${STORES}]==${BEAM}" "/source[dask]"

# The spaCy models, so that no worker downloads them. The Spanish one is GPL-3.0.
RUN python -P -m concuerda.morph.tagging && chmod -R a+rwX "$CONCUERDA_CACHE"

ENTRYPOINT ["/opt/apache/beam/boot"]
