import { Icon } from "../ui/Icon";
import "./avatar.css";

/** A circle with the first letter of `name`, whose hue is a hash of `name`. */
export function Avatar({ name, isBot }: { name: string; isBot?: boolean }) {
  const letters = [...name];
  const hue = letters.reduce((hash, letter) => (hash * 47 + (letter.codePointAt(0) ?? 0)) % 360, 0);
  return (
    <span class="avatar" style={{ "--hue": hue }} aria-hidden="true">
      {isBot ? <Icon name="bot" /> : letters[0]?.toUpperCase()}
    </span>
  );
}
