import { Home } from "../home/Home";
import { t } from "../home/strings";
import { mountPage } from "../shell/mount";

mountPage(t("title"), <Home />);
