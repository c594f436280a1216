import { joinClasses } from "../ui/classes";
import "./player-name.css";

/** A name that is truncated before its numeric suffix, since only the suffix distinguishes "Ana 2" from "Ana". */
export function PlayerName({ name, class: extraClass }: { name: string; class?: string }) {
  const suffix = name.match(/ \d{1,3}$/)?.[0] ?? "";
  return (
    <bdi class={joinClasses("player-name", extraClass)} title={name}>
      <span class="clip">{name.slice(0, name.length - suffix.length)}</span>
      {suffix && <span class="name-suffix">{suffix}</span>}
    </bdi>
  );
}
