# The planner, with no ROS. From the repository's root: docker build -f docker/planner.Dockerfile -t planbridge-planner .
FROM python:3.12-slim-bookworm AS build
WORKDIR /usr/src/planbridge
COPY src/planbridge/planbridge/environment/locks/runtime.txt .
RUN python -m venv /opt/planbridge \
    && /opt/planbridge/bin/pip install --no-cache-dir --require-hashes -r runtime.txt
COPY . .
RUN /opt/planbridge/bin/pip install --no-cache-dir ".[postgres]"

FROM python:3.12-slim-bookworm
COPY --from=build /opt/planbridge /opt/planbridge
ENV PATH=/opt/planbridge/bin:$PATH PYTHONUNBUFFERED=1
RUN useradd --create-home --uid 10001 planbridge && install -d -o planbridge /data
USER 10001
VOLUME /data
EXPOSE 8765
HEALTHCHECK --interval=10s --start-period=10s \
    CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8765); c.request('GET', '/healthz'); exit(c.getresponse().status != 200)"]
ENTRYPOINT ["planbridge"]
CMD ["planner", "--host", "0.0.0.0", "--data-dir", "/data"]
