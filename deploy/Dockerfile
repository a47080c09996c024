# From the top of the repository: docker build -f deploy/Dockerfile -t dicehall:1.2.0 .

# Any glibc image with Python 3.11 or later and pip 22.3 or later.
ARG BASE_IMAGE=docker.io/library/python:3.14-slim


FROM ${BASE_IMAGE} AS build
WORKDIR /source

# The dependencies have their own layer, which a change to the code leaves in the cache.
COPY deploy/requirements.txt ./
RUN python3 -m venv --without-pip /opt/dicehall \
    && pip --python /opt/dicehall install --no-cache-dir --no-deps --requirement requirements.txt

COPY pyproject.toml README.md ./
COPY clients clients
COPY service service
# With --no-deps nothing outside the lock gets in, and the check fails if something is missing.
RUN pip --python /opt/dicehall install --no-cache-dir --no-deps . \
    && pip --python /opt/dicehall check


FROM ${BASE_IMAGE}
COPY --from=build /opt/dicehall /opt/dicehall
ENV PATH=/opt/dicehall/bin:$PATH \
    DICEHALL_LISTEN=0.0.0.0:50051 \
    DICEHALL_HEALTH_LISTEN=0.0.0.0:50052
# A number, so that Kubernetes can tell that it is not root.
USER 10001:10001
EXPOSE 50051 50052
HEALTHCHECK --interval=10s --timeout=5s --start-period=20s \
    CMD ["dicehall", "health", "--server", "127.0.0.1:50052"]
# No shell in between: SIGTERM goes to the service itself.
ENTRYPOINT ["dicehall"]
CMD ["serve"]
