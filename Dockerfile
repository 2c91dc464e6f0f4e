FROM python:3.11-slim-bookworm AS build
RUN pip install --no-cache-dir uv==0.13.15
ENV UV_PROJECT_ENVIRONMENT=/opt/voxarena UV_NO_CACHE=1 UV_PYTHON_DOWNLOADS=never
WORKDIR /src
# The dependencies are a layer of their own, which a change to the code keeps.
COPY pyproject.toml uv.lock ./
RUN uv sync --frozen --no-dev --no-install-project
COPY . .
RUN uv sync --frozen --no-dev --no-editable

FROM python:3.11-slim-bookworm
RUN useradd --uid 1000 --create-home voxarena \
    && install -d -o voxarena -g voxarena /workdir /keys /models
COPY --from=build /opt/voxarena /opt/voxarena
ENV PATH=/opt/voxarena/bin:$PATH XDG_CONFIG_HOME=/keys XDG_CACHE_HOME=/models PORT=8000
USER 1000:1000
WORKDIR /workdir
# The key that encrypts saved secrets stays apart from the workdir, which gets shared.
VOLUME ["/workdir", "/keys", "/models"]
EXPOSE 8000
HEALTHCHECK --interval=30s --timeout=10s --start-period=30s CMD python -c "\
import http.client, os, sys; \
server = http.client.HTTPConnection('127.0.0.1', int(os.environ['PORT']), timeout=5); \
token = os.environ['VOXARENA_TOKEN'].strip().encode(); \
server.request('GET', '/api/health', headers={'Authorization': b'Bearer ' + token}); \
sys.exit(server.getresponse().status != 200)"
# Every request reaches a container from beyond loopback, so without a token all would be refused.
CMD ["sh", "-c", ": \"${VOXARENA_TOKEN:?set it to a long random string}\" && exec voxarena ui --host 0.0.0.0 --no-browser"]
