"""Fernway, a studio's back office written for this round on Radix UI (by WorkOS, MIT).

It also uses React, Tailwind CSS, react-select, react-day-picker, input-otp, Tiptap and dnd kit
(all MIT) and Lucide (ISC). The data lives in the page, so every load starts afresh.
"""

import contextlib
from pathlib import Path

import outside
import web

HERE = Path(__file__).resolve().parent
PACKAGES = (
    "react@19.1.1", "react-dom@19.1.1", "radix-ui@1.4.3", "@tailwindcss/browser@4.1.13",
    "lucide-react@0.544.0", "react-select@5.10.2", "react-day-picker@9.11.0", "input-otp@1.4.2",
    "@tiptap/core@3.35.3", "@tiptap/pm@3.35.3", "@tiptap/react@3.35.3",
    "@tiptap/starter-kit@3.35.3", "@dnd-kit/core@6.3.1")


@contextlib.contextmanager
def serve():
    index = web.Reply((HERE / "index.html").read_text(encoding="utf-8"))
    with web.serve(outside.bundle(HERE / "app.jsx", *PACKAGES),
                   lambda request: index if request.path == "/" else None) as base:
        yield base
