# From the repository's root: docker build -f deploy/Dockerfile -t tracemedic .
FROM python:3.11-slim-bookworm AS build
# A plain torch is a CUDA build of several GB, which tracemedic never uses.
ARG TORCH_INDEX=https://download.pytorch.org/whl/cpu
ENV PATH=/opt/tracemedic/bin:$PATH PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1
WORKDIR /source
COPY constraints.txt .
RUN python -m venv /opt/tracemedic && pip install -c constraints.txt --no-deps --index-url "$TORCH_INDEX" torch
COPY . .
RUN pip install -c constraints.txt '.[postgres]'

FROM python:3.11-slim-bookworm
RUN useradd --uid 10001 --home-dir /data tracemedic && install -d -o tracemedic -m 700 /data
COPY --from=build /opt/tracemedic /opt/tracemedic
ENV PATH=/opt/tracemedic/bin:$PATH TRACEMEDIC_DATA_DIR=/data TRACEMEDIC_HOST=0.0.0.0 TRACEMEDIC_LOG_FORMAT=json
USER tracemedic
WORKDIR /data
VOLUME /data
EXPOSE 8080
# The first start downloads and exports the model.
HEALTHCHECK --start-period=10m --timeout=10s CMD ["python", "-m", "adapters.host.health"]
ENTRYPOINT ["tracemedic"]
CMD ["serve"]
