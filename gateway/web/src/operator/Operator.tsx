import { PageHead, Panel, SegmentedControl } from "../dash/components";
import { Button } from "../ui/Button";
import { Form } from "../ui/Form";
import { Field } from "../ui/fields";
import { useHash } from "../ui/useHash";
import { Actors, Rooms } from "./Actors";
import { adminToken, fetchAdminText, METRICS_PATH } from "./admin";
import { Hands } from "./Hands";
import { Overview } from "./Overview";
import { t } from "./strings";
import { UserAdmin } from "./UserAdmin";
import "./operator.css";

const TABS = [
  ["overview", t("tabs.overview")],
  ["rooms", t("tabs.rooms")],
  ["actors", t("tabs.actors")],
  ["hands", t("tabs.hands")],
  ["people", t("tabs.people")],
] as const;

export function Operator() {
  const [section, kind, id] = useHash().slice(1).split("/");
  const tab = TABS.find(([name]) => name === section)?.[0] ?? "overview";
  if (!adminToken.value) return <AdminLogin />;
  const clearToken = () => {
    adminToken.value = "";
  };
  return (
    <>
      <div class="row spread">
        <h1>{t("title")}</h1>
        <Button small icon="exit" onClick={clearToken}>
          {t("lock")}
        </Button>
      </div>
      <SegmentedControl
        label={t("tabs.label")}
        options={TABS}
        value={tab}
        onChange={(name) => location.assign(`#${name}`)}
      />
      {tab === "overview" && <Overview />}
      {tab === "rooms" && <Rooms />}
      {tab === "actors" && <Actors />}
      {tab === "hands" && <Hands kind={kind} id={id} />}
      {tab === "people" && <UserAdmin />}
    </>
  );
}

function AdminLogin() {
  async function submitToken(getField: (name: string) => string) {
    const enteredToken = getField("token").trim();
    if (!/^[ -~]+$/.test(enteredToken)) throw new Error(t("wrongToken"));
    await fetchAdminText(METRICS_PATH, enteredToken);
    adminToken.value = enteredToken;
  }
  return (
    <div class="stack gate">
      <PageHead title={t("title")}>{t("intro")}</PageHead>
      <Panel title={t("unlock")}>
        <Form submit={t("unlock")} onSubmit={submitToken}>
          <Field
            label={t("token")}
            name="token"
            type="password"
            autocomplete="off"
            hint={t("tokenHint")}
            required
            autofocus
          />
        </Form>
      </Panel>
    </div>
  );
}
