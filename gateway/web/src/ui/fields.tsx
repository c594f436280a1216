import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";

interface FieldProps {
  label: string;
  name: string;
  hint?: string;
  type?: "text" | "password" | "number";
  defaultValue?: string | number;
  placeholder?: string;
  required?: boolean;
  autofocus?: boolean;
  autocomplete?: string;
  autocapitalize?: "none" | "words" | "characters";
  minLength?: number;
  maxLength?: number;
  min?: number;
  max?: number;
}

/** A labelled, uncontrolled input. The enclosing Form reads its value by `name`. */
export function Field({ label, hint, type = "text", defaultValue, ...input }: FieldProps) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <input
        id={id}
        class="input"
        type={type as "text"}
        inputMode={type === "number" ? "numeric" : undefined}
        defaultValue={defaultValue?.toString()}
        spellcheck={false}
        aria-describedby={hint && `${id}-hint`}
        {...input}
      />
      {hint && (
        <p id={`${id}-hint`} class="muted small">
          {hint}
        </p>
      )}
    </div>
  );
}

interface SelectProps {
  label: string;
  name: string;
  options: [value: string | number, label: string][];
  defaultValue?: string | number;
  onChange?: (value: string) => void;
}

export function Select({ label, name, options, defaultValue, onChange }: SelectProps) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select id={id} class="input" name={name} onChange={(event) => onChange?.(event.currentTarget.value)}>
        {options.map(([value, text]) => (
          <option key={value} value={value} selected={value === defaultValue}>
            {text}
          </option>
        ))}
      </select>
    </div>
  );
}

interface ToggleProps {
  children: ComponentChildren;
  hint?: string;
  checked: boolean;
  onChange: (checked: boolean) => void;
}

export function Toggle({ children, hint, checked, onChange }: ToggleProps) {
  return (
    <label class="toggle">
      <span>
        {children}
        {hint && <small>{hint}</small>}
      </span>
      <input type="checkbox" checked={checked} onChange={(event) => onChange(event.currentTarget.checked)} />
    </label>
  );
}

interface SliderProps {
  label: string;
  value: number;
  max: number;
  /** The `aria-valuetext`, which screen readers announce instead of `value`. */
  valueText: string;
  onChange: (value: number) => void;
}

/** A slider over the integers from 0 to `max`. */
export function Slider({ label, value, max, valueText, onChange }: SliderProps) {
  return (
    <input
      class="slider"
      type="range"
      min={0}
      max={max}
      value={value}
      aria-label={label}
      aria-valuetext={valueText}
      style={{ "--filled": `${max > 0 ? (100 * value) / max : 0}%` }}
      onInput={(event) => onChange(event.currentTarget.valueAsNumber)}
    />
  );
}
