"""Gets one completion: waits out passing faults, rewords what a server refuses, and logs every try."""

import random
import time
from dataclasses import replace
from typing import Any
from uuid import UUID

from lessons.agents.caller import Caller
from lessons.agents.gateway import faults, ledger, server
from lessons.agents.gateway.dialect import Dialect
from lessons.agents.gateway.faults import Fault
from lessons.agents.gateway.question import Completion, Request
from lessons.agents.gateway.turns import turn
from lessons.agents.tokens import estimate_tokens

BACK_OFF_SECONDS = (0.5, 2.0, 6.0)
_LONGEST_WAIT = 120
_USUAL_CONTEXTS = (2048, 4096, 8192, 16384, 32768)

# What last worked for each server and model.
_dialects: dict[tuple[str, str], Dialect] = {}


class Patience:
    """The pauses that one call may spend on passing faults."""

    def __init__(self, caller: Caller) -> None:
        self._caller = caller
        self._pauses = iter(BACK_OFF_SECONDS)

    def wait_out(self, fault: Fault) -> None:
        """Return when it is time to try again, or raise the fault."""
        pause = next(self._pauses, None) if fault.remedy == "wait" else None
        if pause is None or (fault.retry_after or 0) > _LONGEST_WAIT:
            raise fault
        # Threads that were turned away together should not come back together.
        end = time.monotonic() + (fault.retry_after or pause * random.uniform(0.75, 1.25))
        while (left := end - time.monotonic()) > 0:
            time.sleep(min(left, 1))
            if self._caller.run:
                self._caller.run.check()


def call(request: Request[Any], caller: Caller) -> tuple[Completion, UUID]:
    """The completion, and the id of its row in the log."""
    key = server.address(), request.question.model
    dialect, patience = _dialects.get(key, Dialect()), Patience(caller)
    while True:
        try:
            completion, row = _try(dialect, request, caller)
        except Fault as fault:
            if fault.remedy == "reword" and (simpler := dialect.after_refusal(fault.complaint, request)):
                dialect = simpler
            else:
                patience.wait_out(fault)
        else:
            # A reply that ran out before its first word was spent on thoughts that the server hides.
            thinks = completion.thought or (completion.cut_off and not completion.text)
            _dialects[key] = replace(dialect, thinks=dialect.thinks or thinks)
            return completion, row


def _try(dialect: Dialect, request: Request[Any], caller: Caller) -> tuple[Completion, UUID]:
    ledger.check_budget(caller)
    request = dialect.worded(request)
    try:
        with turn(caller):
            started = time.monotonic()
            completion = server.complete(dialect.parameters(request))
    except Fault as fault:
        ledger.record(request, caller, fault, time.monotonic() - started)
        raise
    row = ledger.record(request, caller, completion, time.monotonic() - started)
    if _prompt_was_cut(request, completion):
        too_long = faults.prompt_too_long()
        ledger.mark_unusable(row, too_long.message)
        raise too_long
    return completion, row


def _prompt_was_cut(request: Request[Any], completion: Completion) -> bool:
    """Ollama drops what does not fit without a word. The only sign is a count that just fills a context."""
    counted = completion.input_tokens or 0
    fills_a_context = counted in _USUAL_CONTEXTS or counted + 1 in _USUAL_CONTEXTS
    return fills_a_context and estimate_tokens(request.transcript) > 1.2 * counted
