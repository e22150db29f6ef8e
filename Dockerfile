# This file has not been built. docs/deployment.md says what has been run.
FROM python:3.11-slim AS build
RUN pip install --no-cache-dir uv
WORKDIR /src
COPY . .
RUN UV_PROJECT_ENVIRONMENT=/opt/pictus uv sync --frozen --no-dev --no-editable --no-cache --compile-bytecode

FROM python:3.11-slim
# The fonts are for scripts that the bundled ones lack. There is no TeX, so decks are made with Typst.
RUN apt-get update \
    && apt-get install -y --no-install-recommends fonts-noto-cjk fonts-noto-core \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --system --create-home --home-dir /data pictus
COPY --from=build /opt/pictus /opt/pictus
ENV PATH=/opt/pictus/bin:$PATH PICTUS_HOME=/data
USER pictus
WORKDIR /data
VOLUME /data
EXPOSE 8000
CMD ["pictus", "serve", "--host", "0.0.0.0"]
