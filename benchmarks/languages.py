"""Time pages in each language, beside English, through `upcard serve`."""

import http.client
import time
from statistics import median

from benchmarks.harness import fresh_server, wait_until_idle
from webapp.words import LOCALES

PAGES = ("/", "/blackjack", "/strategy", "/calculator?hand=A+7&up=9", "/learn/soft", "/train")
TIMES = 300


def seconds(connection, path, headers):
    start = time.perf_counter()
    connection.request("GET", path, headers=headers)
    answer = connection.getresponse()
    answer.read()
    assert answer.status == 200, (path, answer.status)
    if cookie := answer.getheader("Set-Cookie"):
        headers["Cookie"] = cookie.partition(";")[0]
    return time.perf_counter() - start


def main():
    with fresh_server() as server:
        wait_until_idle(server)
        connection = http.client.HTTPConnection("127.0.0.1", server.port)
        visitors = [{"Accept-Language": code, "Accept-Encoding": "gzip"} for code in LOCALES]
        for path in PAGES:
            turns = [[seconds(connection, path, each) for each in visitors] for _ in range(TIMES)]
            medians = dict(zip(LOCALES, map(median, zip(*turns, strict=True)), strict=True))
            english = medians.pop("en")
            ratios = ", ".join(f"{code} {took / english:.2f}" for code, took in medians.items())
            print(f"{path}: {1000 * english:.1f} ms in English; {ratios}")


if __name__ == "__main__":
    main()
