FROM python:3.11-slim-bookworm AS build
WORKDIR /app
COPY . .
RUN scripts/install requirements.txt

FROM python:3.11-slim-bookworm
RUN useradd --create-home --uid 1000 verifact \
    && install -d -o verifact -g verifact /data /models
COPY --from=build /app /app
ENV PATH=/app/.venv/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    VERIFACT_HOME=/data \
    VERIFACT_LOG_FORMAT=json \
    HF_HOME=/models
USER verifact
WORKDIR /data
VOLUME ["/data", "/models"]
EXPOSE 8000
HEALTHCHECK --interval=30s --timeout=5s --start-period=60s \
    CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/live')"]
CMD ["verifact", "serve", "--host", "0.0.0.0"]
