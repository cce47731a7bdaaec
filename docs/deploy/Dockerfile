FROM python:3.11-slim
COPY . /opt/source
RUN pip install --no-cache-dir -c /opt/source/constraints.txt /opt/source
RUN install -d -m 700 -o 10001 -g 10001 /data
USER 10001:10001
ENV UPCARD_DATA_DIR=/data UPCARD_CONTAINER=yes
VOLUME /data
EXPOSE 8000
HEALTHCHECK CMD ["python", "-c", "from http.client import HTTPConnection as To; to = To('127.0.0.1', 8000); to.request('GET', '/healthz'); assert to.getresponse().status == 200"]
CMD ["upcard", "serve", "--host", "0.0.0.0", "--port", "8000"]
