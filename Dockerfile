FROM python:3.11-slim AS build
COPY . /source
RUN python -m venv /app && /app/bin/pip install --no-cache-dir -c /source/constraints.txt /source

FROM python:3.11-slim
RUN useradd --uid 10001 --no-create-home kitchen && install -d -o kitchen -m 700 /data
COPY --from=build /app /app
ENV PATH=/app/bin:$PATH DATA_DIR=/data PYTHONUNBUFFERED=1
USER kitchen
WORKDIR /data
VOLUME /data
EXPOSE 8000
CMD ["kitchen-table", "--bind", "0.0.0.0"]
