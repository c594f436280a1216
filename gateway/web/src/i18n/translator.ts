import type { GetICUArgs } from "@schummar/icu-type-parser";
import formatMessage, { type CompiledMessage } from "icu-minify/format";
import type { ComponentChildren } from "preact";
import { locale } from "./locale";

/** ICU MessageFormat sources by key. */
export type Messages = Record<string, string>;

type Arguments<Message extends string> = GetICUArgs<
  Message,
  { ICUArgument: string; ICUNumberArgument: number; ICUDateArgument: Date }
>;
type TagNames<Message extends string> = Message extends `${string}</${infer Name}>${infer Rest}`
  ? Name | TagNames<Rest>
  : never;
type TagRenderers<Message extends string> = Record<
  TagNames<Message>,
  (children: ComponentChildren) => ComponentChildren
>;
type Intersection<Union> = (Union extends unknown ? (value: Union) => void : never) extends (
  value: infer All,
) => void
  ? All
  : never;
/** If the key is a union, the call must supply the arguments of every member. */
type AllArguments<Message extends string> =
  Intersection<Message extends unknown ? { values: Arguments<Message> } : never> extends {
    values: infer Values;
  }
    ? Values
    : never;
type ValuesParameter<Message extends string> = [TagNames<Message>] extends [never]
  ? [Extract<Message, `${string}{${string}`>] extends [never]
    ? []
    : [values: AllArguments<Message>]
  : [messageWithTagsRequiresRich: never];

export interface Translator<English extends Messages> {
  /** Formats the message `key`. */
  <Key extends keyof English & string>(key: Key, ...values: ValuesParameter<English[Key]>): string;
  /** Formats a message with tags, each of which is rendered by the function of its name in `values`. */
  rich<Key extends keyof English & string>(
    key: Key,
    values: AllArguments<English[Key]> & TagRenderers<English[Key]>,
  ): ComponentChildren;
  /** Formats the message `key` if it exists. For keys built from a server's value; `values` is not type-checked. */
  find(key: string, values?: Record<string, string | number>): string | undefined;
}

/** Caches `Intl` objects, which are slow to construct, by their options. */
function memoizeConstructor<Options, Instance>(Format: new (locale: string, options?: Options) => Instance) {
  const instances: Record<string, Instance> = {};
  return (_locale: unknown, options?: Options): Instance =>
    (instances[JSON.stringify(options ?? {})] ??= new Format(locale, options));
}

const formatters = {
  getNumberFormat: memoizeConstructor<Intl.NumberFormatOptions, Intl.NumberFormat>(Intl.NumberFormat),
  getDateTimeFormat: memoizeConstructor<Intl.DateTimeFormatOptions, Intl.DateTimeFormat>(Intl.DateTimeFormat),
  getPluralRules: memoizeConstructor<Intl.PluralRulesOptions, Intl.PluralRules>(Intl.PluralRules),
};

export function createTranslator<English extends Messages>(
  catalogue: Record<string, CompiledMessage>,
): Translator<English> {
  const translate = (key: string, values?: never) => {
    const message = catalogue[key];
    return message === undefined ? undefined : formatMessage(message, locale, values, { formatters });
  };
  return Object.assign(translate, { rich: translate, find: translate }) as unknown as Translator<English>;
}
