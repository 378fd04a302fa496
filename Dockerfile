FROM python:3.11-slim-bookworm

RUN apt-get update \
    && apt-get install -y --no-install-recommends libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0 fonts-liberation2 fonts-noto-core fonts-symbola fonts-wqy-microhei \
    && rm -rf /var/lib/apt/lists/*

COPY . /source
RUN pip install --no-cache-dir --constraint /source/constraints.txt /source && rm -rf /source

RUN useradd --system --uid 10001 --create-home siltline && install -d -m 700 -o siltline /data /backups
USER siltline
WORKDIR /home/siltline
ENV SILTLINE_DATA_DIR=/data SILTLINE_BACKUP_DIR=/backups PYTHONUNBUFFERED=1
