// Containers whose only content is a form.
import { Dialog } from "../ui/Dialog";
import { Form, type FormProps } from "../ui/Form";
import { Panel } from "./components";

export function FormDialog({ title, onClose, ...form }: FormProps & { title: string; onClose: () => void }) {
  return (
    <Dialog title={title} onClose={onClose}>
      <Form {...form} />
    </Dialog>
  );
}

export function FormPanel({ title, ...form }: FormProps & { title: string }) {
  return (
    <Panel title={title}>
      <Form {...form} />
    </Panel>
  );
}
