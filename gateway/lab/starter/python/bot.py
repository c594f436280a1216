"""A bot for Felt's lab (protocol lab-v1). Change decide() to change how it plays."""

import asyncio
import json
import os
import sys
from typing import Any

import websockets
from websockets.exceptions import WebSocketException

Json = dict[str, Any]


def decide(state: Json) -> Json:
    """Raise once a street with a pair, call cheap bets, and otherwise check or fold."""
    legal = state["legal"]
    first, second = (card[0] for card in state["hero"]["cards"])
    paired = first == second or any(card[0] in (first, second) for card in state["board"])
    if paired and legal["raiseTo"] and state["hero"]["contribution"] <= state["bigBlind"]:
        target_amount = state["opponent"]["contribution"] + state["pot"] * 2 // 3
        amount = min(max(target_amount, legal["raiseTo"]["min"]), legal["raiseTo"]["max"])
        return {"kind": "raise_to", "amount": amount}
    if legal["check"]:
        return {"kind": "check"}
    return {"kind": "call" if paired or legal["call"] <= state["bigBlind"] else "fold"}


async def play(url: str, token: str) -> None:
    """Play until the connection ends."""
    # websockets renamed this argument in version 14.
    major = int(websockets.__version__.split(".")[0])
    headers: Json = {"additional_headers" if major >= 14 else "extra_headers": {"Authorization": f"Bearer {token}"}}
    async with websockets.connect(url, **headers) as socket:
        await socket.send(json.dumps({"type": "hello", "protocol": "lab-v1"}))
        async for text in socket:
            message = json.loads(text)
            if message["type"] == "action.request":
                action = decide(message["state"])
                await socket.send(json.dumps({"type": "action.submit", "requestId": message["requestId"], "action": action}))
            elif message["type"] == "session.accepted":
                print(f"Connected as {message['botId']}.", flush=True)
            elif message["type"] == "match.finished":
                print(f"Match over after {message['handsPlayed']} hands. Chips by seat: {message['net']}", flush=True)
            elif message["type"] in ("action.rejected", "error"):
                print(f"{message['reason']}: {message['message']}", file=sys.stderr)
                if message["reason"] in ("session_replaced", "token_revoked"):
                    sys.exit(1)


async def main() -> None:
    url = os.environ.get("FELT_URL", "ws://127.0.0.1:3003/ws/bot")
    token = os.environ.get("FELT_TOKEN", "").strip()
    if not token:
        sys.exit("Set FELT_TOKEN to your bot's token.")
    while True:
        try:
            await play(url, token)
        except (OSError, asyncio.TimeoutError, WebSocketException) as error:
            if "HTTP 401" in str(error):
                sys.exit("The server refused the token in FELT_TOKEN.")
            print(error, file=sys.stderr)
        print("Disconnected. Trying again in a second.", file=sys.stderr)
        await asyncio.sleep(1)


if __name__ == "__main__":
    asyncio.run(main())
