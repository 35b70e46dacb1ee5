# From the repository's root: docker build --file infra/Dockerfile --tag decklog .
FROM python:3.11-slim-bookworm AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/decklog \
 && /opt/decklog/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.11-slim-bookworm
RUN useradd --uid 10001 --user-group --home-dir /var/lib/decklog --shell /usr/sbin/nologin decklog \
 && install --directory --owner decklog --group decklog --mode 0700 /var/lib/decklog
COPY --from=build /opt/decklog /opt/decklog
ENV PATH=/opt/decklog/bin:$PATH DECKLOG_HOME=/var/lib/decklog
USER 10001:10001
WORKDIR /var/lib/decklog
VOLUME /var/lib/decklog
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s \
  CMD ["python", "-c", "import urllib.request as web; web.urlopen('http://127.0.0.1:8000/health', timeout=4)"]
ENTRYPOINT ["decklog"]
CMD ["serve", "--host", "0.0.0.0"]
