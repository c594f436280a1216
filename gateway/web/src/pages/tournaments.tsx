import { mountPage } from "../shell/mount";
import { t } from "../tournaments/create/strings";
import { Tournaments } from "../tournaments/Tournaments";

mountPage(`${t("title")} · Felt`, <Tournaments />);
