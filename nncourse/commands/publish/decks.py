"""One reveal.js page for each lesson."""

from nncourse.commands.publish.lessons import Lesson
from nncourse.commands.publish.slides import slides_of
from nncourse.commands.publish.templating import fill


def deck_files(lessons: list[Lesson]) -> dict[str, bytes]:
    return {
        f"slides/{lesson.name}.html": fill(
            "deck.html", lesson=lesson, slides=slides_of(lesson)
        ).encode()
        for lesson in lessons
    }
