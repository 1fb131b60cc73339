"""A scripted chat server, on the imitation web. It speaks as Groq or as any other server."""

import json

from tests.support.web import Answer

MODEL = "scripted"

# A word that only one task's instructions hold.
_TASKS = {
    "claims": "stand alone",
    "queries": "web search queries",
    "planning": "next step",
    "second_reading": "Judge the claim",
    "explanation": "Explain the evidence",
}


def completion(content, *, finish="stop", tokens=100):
    text = content if isinstance(content, str | None) else json.dumps(content)
    choice = {"message": {"role": "assistant", "content": text}, "finish_reason": finish}
    return Answer(json={"choices": [choice], "usage": {"total_tokens": tokens}})


class ScriptedLlm:
    """A reply is an Answer, the content of one, or a function from the prompt's data to either."""

    def __init__(self, web):
        self.requests = []
        self.replies = []
        """Given in order, and the last for ever, to any task without a reply of its own."""
        self.by_task = {}
        self.groq_url = web.url("/llm")
        self.url = f"{self.groq_url}/openai/v1"
        web.route("POST", "/llm/openai/v1/chat/completions", self._answer)

    def use(self, settings, **by_task):
        """Naming tasks switches the others off."""
        self.by_task = by_task
        settings.VERIFACT_LLM_URL = self.url
        settings.VERIFACT_LLM_MODEL = MODEL
        settings.VERIFACT_LLM_PER_MINUTE = 60_000
        settings.VERIFACT_LLM_TASKS = list(by_task or _TASKS)

    def sent(self):
        return "\n".join(request.body.decode() for request in self.requests)

    def _answer(self, request):
        self.requests.append(request)
        instructions, data = (message["content"] for message in request.json()["messages"])
        task = next((task for task, words in _TASKS.items() if words in instructions), "")
        if task in self.by_task:
            reply = self.by_task[task]
        else:
            reply = self.replies.pop(0) if len(self.replies) > 1 else self.replies[0]
        reply = reply(json.loads(data)) if callable(reply) else reply
        return reply if isinstance(reply, Answer) else completion(reply)
