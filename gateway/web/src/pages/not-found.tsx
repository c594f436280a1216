import { NotFound } from "../dash/components";
import { t } from "../dash/strings";
import { mountPage } from "../shell/mount";
import { Shell } from "../shell/Shell";

mountPage(
  `${t("notFound")} · Felt`,
  <Shell>
    <NotFound back={["/", t("home")]} />
  </Shell>,
);
