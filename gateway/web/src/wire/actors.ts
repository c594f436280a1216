// Code generated from felt/actors/system by `npm run generate`. DO NOT EDIT.

export type ActorNode = {
  id: string;
  kind: string;
  label?: string;
  mailbox: number;
  messages: number;
  children?: Array<ActorNode | null>;
};
export type Envelope = {
  name?: string;
  json?: string;
};
export type KindCount = {
  kind: string;
  live: number;
  mailbox: number;
  deepestMailbox: number;
};
