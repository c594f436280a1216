// Renderers for the tags of `t.rich` messages.
import type { ComponentChildren } from "preact";

/** Isolates a user's name, so that right-to-left text does not reorder the sentence. */
export const renderBdi = (children: ComponentChildren) => <bdi>{children}</bdi>;
export const renderCode = (children: ComponentChildren) => <code>{children}</code>;
export const renderKbd = (children: ComponentChildren) => <kbd>{children}</kbd>;
