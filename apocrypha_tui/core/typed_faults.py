"""Why a value in a typed file does not fit its model, in plain words."""

from pydantic_core import ErrorDetails

NOT_A_NUMBER = "this should be a whole number"
_CAUSES = {
    "missing": "this is missing. Add it",
    "extra_forbidden": "there is no such key",
    "tuple_type": "this should be a list, in [square brackets]",
    "list_type": "this should be a list, in [square brackets]",
    "model_type": "this should be a table of fields",
    "dict_type": "this should be a table of fields",
    "string_type": "this should be text, in quotes",
    "int_type": NOT_A_NUMBER,
    "int_parsing": NOT_A_NUMBER,
    "int_from_float": NOT_A_NUMBER,
    "finite_number": NOT_A_NUMBER,
    "bool_type": "this should be true or false",
    "bool_parsing": "this should be true or false",
    "greater_than_equal": "this should be at least {ge:,}",
    "less_than_equal": "this should be at most {le:,}",
    "too_long": "there can be at most {max_length:,} of these",
    "too_short": "there must be at least {min_length:,} of these",
    "literal_error": "this should be {expected}",
}


def cause_of(error: ErrorDetails) -> str:
    if words := _CAUSES.get(error["type"]):
        return words.format_map(error.get("ctx", {})).replace("'", '"')
    return error["msg"].removeprefix("Value error, ").replace("Input", "it")
