import { PageHead, Panel } from "../../dash/components";
import { Form } from "../../ui/Form";
import { Field } from "../../ui/fields";
import { fetchTournament } from "../api";
import { buildLobbyPath } from "../links";
import { RecentTournaments } from "../RecentTournaments";
import { CreateForm } from "./CreateForm";
import { t } from "./strings";

async function openTournament(getField: (name: string) => string): Promise<void> {
  const { tournament } = await fetchTournament(getField("code").trim().toUpperCase(), 1);
  location.assign(buildLobbyPath(tournament.code));
}

export function CreatePage() {
  return (
    <>
      <PageHead title={t("title")}>{t("introduction")}</PageHead>
      <RecentTournaments />
      <div class="split">
        <Panel title={t("createTitle")}>
          <CreateForm />
        </Panel>
        <Panel title={t("openTitle")}>
          <Form secondary submit={t("open")} onSubmit={openTournament}>
            <Field label={t("code")} name="code" autocomplete="off" autocapitalize="characters" required />
          </Form>
        </Panel>
      </div>
    </>
  );
}
