"""Real `platewise serve` processes, beside each other and beside the command line."""

import re
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress

import httpx

PASSWORD = "correct horse battery"


@contextmanager
def serving(log):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with log.open("w") as output:
        command = [sys.executable, "-m", "platewise", "serve", "--port", str(port)]
        process = subprocess.Popen(command, stdout=output, stderr=output)
    try:
        with httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=120, trust_env=False) as client:
            while not answers(client):
                assert process.poll() is None, log.read_text()
                time.sleep(0.1)
            yield client
    finally:
        process.terminate()
        process.wait()


def answers(client):
    with suppress(httpx.TransportError):
        return client.get("/healthz").is_success


def test_servers_and_the_command_line_see_each_others_changes(database, tmp_path, cli, home):
    logs = tmp_path / "one.log", tmp_path / "two.log"
    with ExitStack() as stack:
        one = stack.enter_context(serving(logs[0]))
        setup = re.search(r"invitation=(\S+)", logs[0].read_text())[1]
        login = {"email": "ada@example.org", "password": PASSWORD}
        assert (
            one.post("/api/signup", json=login, headers={"X-Forwarded-For": "127.0.0.1"}).status_code == 403
        )
        assert one.post("/api/signup", json=login | {"invitation": setup}).json()["owner"]
        assert "Cannot listen" in cli("serve", "--port", one.base_url.port).err
        two = stack.enter_context(serving(logs[1]))
        token = two.post("/api/login", json=login).json()
        for client in one, two:
            client.headers["Authorization"] = f"Bearer {token['secret']}"

        def titles(client, words):
            return [
                each["title"] for each in client.get("/api/recipes", params={"q": words}).json()["recipes"]
            ]

        def recommended(client):
            return client.post(
                "/api/service/recommendations", json={"history": {"shakshuka": 5}, "limit": 200}
            ).json()

        assert titles(two, "quokka") == []
        one.post("/api/recipes", json={"title": "Quokka stew", "ingredients": ["200 g lentils"]})
        assert titles(two, "quokka") == ["Quokka stew"]

        best = two.get("/api/recommendations").json()[0]["id"]
        one.put(f"/api/recipes/{best}/rating", json={"rating": 1})
        assert best not in [each["id"] for each in two.get("/api/recommendations").json()]

        # Only a model trained on these ratings can know that the two dishes go together.
        def rank(client):
            return [*(each["id"] for each in recommended(client)["recipes"]), "bibimbap"].index("bibimbap")

        untrained = rank(two)
        rows = "".join(f"u{user},{recipe},5\n" for user in range(60) for recipe in ("shakshuka", "bibimbap"))
        (tmp_path / "ratings.csv").write_text("user_id,recipe_id,rating\n" + rows)
        assert cli("import-ratings", tmp_path / "ratings.csv").status == cli("train").status == 0
        assert rank(one) == rank(two) < min(untrained, 3)

        def write(number):
            operation = {"action": "add", "item": f"own:{number}", "text": f"Thing {number}"}
            return (one, two)[number % 2].post("/api/shopping/operations", json={"operations": [operation]})

        with ThreadPoolExecutor(8) as pool:
            written = pool.map(write, range(24))
            assert cli("rate", "pizza-margherita", "4").status == 0
            assert all(answer.is_success for answer in written)
        assert len(one.get("/api/shopping").json()["entries"]) == 24
        assert "pizza-margherita" in two.get("/api/ratings").text

        two.delete(f"/api/account/tokens/{token['id']}")
        assert one.get("/api/account").status_code == 401

    logged = logs[0].read_text().replace(setup, "", 1) + logs[1].read_text()
    assert "POST /api/login 201" in logged and "Traceback" not in logged
    assert [
        word for word in (setup, token["secret"], PASSWORD, "quokka", "invitation=pw") if word in logged
    ] == []
