"""Reading the questions that a page asks before it saves, and ticking their box."""


def asked(response):
    """The sentences under "Are you sure?". The page must show their box, and have no errors."""
    assert response.status_code == 200
    assert not response.context["form"].errors, response.context["form"].errors.as_text()
    questions = response.context.get("questions")
    assert bool(questions) == ('name="confirmed"' in response.text and "Are you sure?" in response.text)
    return questions.sentences if questions else []


def tick(response):
    return {"confirmed": response.context["questions"].tick}
