FROM python:3.14-slim-trixie AS build
ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1 PIP_ROOT_USER_ACTION=ignore
RUN apt-get update && apt-get install --yes --no-install-recommends gcc libc6-dev
WORKDIR /src

# Dependencies first, so that a change to the source reuses these layers.
COPY requirements/build.txt requirements/image.txt ./
RUN python -m venv --without-pip /app
RUN python -m pip install --no-compile --require-hashes --requirement build.txt --requirement image.txt
RUN python -m pip --python /app install --require-hashes --requirement image.txt

COPY pyproject.toml README.md LICENSE ./
COPY scripts/build_hook.py scripts/
COPY server server
COPY client client
RUN HATCH_BUILD_HOOKS_ENABLE=1 python -m hatchling build --target wheel
RUN python -m pip --python /app install --no-deps --no-index dist/*.whl


FROM python:3.14-slim-trixie
RUN useradd --uid 10001 --home-dir /data minerace && install -d -o minerace -g minerace /data
COPY --from=build /app /app
COPY deploy/healthcheck.py /app/
ENV PATH=/app/bin:$PATH MINERACE_HOST=0.0.0.0 MINERACE_PORT=8765 MINERACE_DATA_DIR=/data
USER 10001
WORKDIR /data
EXPOSE 8765
HEALTHCHECK --interval=5s --timeout=5s --start-period=20s CMD ["python", "/app/healthcheck.py"]
CMD ["minerace", "serve"]
