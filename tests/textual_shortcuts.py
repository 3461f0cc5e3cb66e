"""Work of Textual's that the tests can do without. `make soak` takes none of these shortcuts.

Three things that it works out again for every app or message are kept from the first time. And an
app that `pilot.Screen` drives is drawn once it has settled, not for each frame on the way there.
"""

import inspect
from weakref import WeakSet

from textual import _callback
from textual._compositor import Compositor
from textual._context import active_app
from textual.css.stylesheet import Stylesheet
from textual.message_pump import MessagePump

drawn_on_demand = WeakSet()
_render_update = Compositor.render_update


def draw(app):
    """Draw what has changed since the last time, as a frame does."""
    with app._context():
        _render_update(app.screen._compositor, screen_stack=app._background_screens)


def _render_frame(compositor, full=False, **how):
    if full or active_app.get() not in drawn_on_demand:
        return _render_update(compositor, full, **how)
    return None


def install():
    Compositor.render_update = _render_frame
    Stylesheet._parse_rules = _parsed_once(Stylesheet._parse_rules)
    _callback._count_parameters = _counted_once(_callback._count_parameters)
    MessagePump._get_dispatch_methods = _found_once(MessagePump._get_dispatch_methods)


def _parsed_once(parse):
    known = {}

    def rules(sheet, *source, **how):
        if (key := (*sheet._variables.items(), *source, *how.items())) not in known:
            known[key] = parse(sheet, *source, **how)
        return known[key]

    return rules


def _counted_once(count):
    known = {}

    def parameters(callback):
        function = getattr(callback, "__func__", callback)
        if not inspect.isfunction(function) or hasattr(function, "__wrapped__"):
            return count(callback)
        if (key := (function.__code__, function is callback)) not in known:
            known[key] = count(callback)
        return known[key]

    return parameters


def _found_once(find):
    """Handlers that `@on` chooses are left to Textual, since a selector may decide."""
    known = {}

    def owners(node, name, message):
        """The classes that have a handler of that name, or None if `@on` has one."""
        classes = [(kind, vars(kind)) for kind in type(node).__mro__]
        decorated = [each for _, has in classes for each in has.get("_decorated_handlers", ())]
        if isinstance(message, tuple(decorated)):
            return None
        return [(kind, method.__func__) for kind, method in find(node, name, message)]

    def handlers(node, name, message):
        if message._no_default_action:
            return
        if (key := (type(node), name, type(message))) not in known:
            known[key] = owners(node, name, message)
        if known[key] is None:
            yield from find(node, name, message)
            return
        for kind, function in known[key]:
            if message._no_default_action:
                return
            yield kind, function.__get__(node, kind)

    return handlers
