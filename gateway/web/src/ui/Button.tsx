import type { ComponentProps } from "preact";
import { joinClasses } from "./classes";
import { Icon, type IconName } from "./Icon";

type ButtonProps = Omit<ComponentProps<"button">, "class" | "icon"> & {
  class?: string;
  tone?: "primary" | "danger" | "quiet";
  small?: boolean;
  icon?: IconName;
};

export function Button({ tone, small, icon, class: extraClass, children, ...rest }: ButtonProps) {
  return (
    <button type="button" class={joinClasses("button", tone, small && "small", extraClass)} {...rest}>
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

/** An icon-only button. `label` is its accessible name and its tooltip. */
export function IconButton({
  label,
  class: extraClass,
  ...rest
}: ButtonProps & { icon: IconName; label: string }) {
  return (
    <Button
      tone="quiet"
      class={joinClasses("square", extraClass)}
      aria-label={label}
      title={label}
      {...rest}
    />
  );
}
