# From the top of the checkout: docker build -f deploy/Dockerfile -t together-uno .
FROM python:3.11-slim AS build
COPY . /source
RUN python -m venv /opt/together-uno \
    && /opt/together-uno/bin/pip install --no-cache-dir -c /source/pins.txt /source

FROM python:3.11-slim
COPY --from=build /opt/together-uno /opt/together-uno
RUN useradd --system --home-dir /data uno && install -d -o uno -m 700 /data /backups
USER uno
ENV PATH=/opt/together-uno/bin:$PATH UNO_DATA_DIR=/data UNO_CONTAINER=true
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["together-uno"]
CMD ["serve", "--host", "0.0.0.0"]
