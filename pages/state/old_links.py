"""What the links of release 1.0 meant, in today's settings."""

from collections.abc import Mapping

from logit_core.text.sentences.training import language_of


def upgraded(spelled: Mapping[str, str]) -> dict[str, str]:
    settings = dict(spelled)
    if would_mean_imdb(settings):
        settings["model"] = "imdb"
    if settings.get("recipes", "compare") == "compare" and settings.keys() & {"recipes", "compare"}:
        settings["recipes"] = settings.get("compare", "terms")  # each comparison is now a step
    if "draw" in settings:  # one number served three exercises
        settings |= dict.fromkeys(("draw1", "draw2", "draw5"), settings["draw"])
    return settings


def would_mean_imdb(spelled: Mapping[str, str]) -> bool:
    """Those links do not name IMDb, then the only default. These settings show that it is meant."""
    if "model" in spelled:
        return False
    is_english = language_of(spelled.get("term", "") + spelled.get("try", ""), otherwise="") == "en"
    return is_english or not spelled.keys().isdisjoint(("terms", "values", "stop", "penalty", "c", "review"))
