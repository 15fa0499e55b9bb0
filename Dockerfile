# Targets: `cpu`, the default, and `cuda`. `--build-arg EXTRAS=train` adds torch to either.
FROM node:26-slim AS node

FROM python:3.14-slim AS wheel
COPY --from=node /usr/local/bin/node /usr/local/bin/
COPY --from=node /usr/local/lib/node_modules /usr/local/lib/node_modules
RUN ln -s ../lib/node_modules/npm/bin/npm-cli.js /usr/local/bin/npm \
    && apt-get update \
    && apt-get install -y --no-install-recommends libatomic1
WORKDIR /source
COPY pyproject.toml README.md LICENSE ./
COPY service service
COPY models models
# The checkout's files may be readable by their owner alone.
RUN chmod -R a+rX . && pip wheel --no-deps --wheel-dir /wheel .

FROM python:3.14-slim AS runtime
RUN apt-get update \
    && apt-get install -y --no-install-recommends redis-server \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --user-group --home-dir /data crowdgauge \
    && install -d -m 700 -o crowdgauge -g crowdgauge /data
# A proxy's address cannot be known here. Its headers only mark the sign-in cookie as Secure.
ENV CROWDGAUGE_HOST=0.0.0.0 CROWDGAUGE_DATA_DIR=/data FORWARDED_ALLOW_IPS=*
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=15s --timeout=10s --start-period=2m \
    CMD no_proxy=127.0.0.1 python -c "import sys, urllib.request as r; r.urlopen(sys.argv[1])" \
    "http://127.0.0.1:${CROWDGAUGE_HEALTH_PORT:-${CROWDGAUGE_PORT:-8000}}/healthz"
ENTRYPOINT ["crowdgauge"]
CMD ["serve"]

# CUDA and cuDNN come as Python packages, and NVIDIA's container runtime adds the driver.
FROM runtime AS cuda
ARG EXTRAS
RUN --mount=from=wheel,source=/wheel,target=/wheel --mount=type=cache,target=/root/.cache/pip \
    pip install --root-user-action ignore "$(echo /wheel/*.whl)[gpu${EXTRAS:+,$EXTRAS}]"
ENV CROWDGAUGE_DEVICE=cuda NVIDIA_DRIVER_CAPABILITIES=compute,utility
USER 10001:10001

FROM runtime AS cpu
ARG EXTRAS
RUN --mount=from=wheel,source=/wheel,target=/wheel --mount=type=cache,target=/root/.cache/pip \
    pip install --root-user-action ignore "$(echo /wheel/*.whl)${EXTRAS:+[$EXTRAS]}"
USER 10001:10001
