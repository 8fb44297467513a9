// @ts-check
// The templates to tune on. A test takes the first few, so add new ones at the end.

/** @type {Record<string, import("./views.js").Template>} */
export const tune = {
  sbadmin2: {
    root: "startbootstrap-sb-admin-2",
    views: [
      { page: "index.html" }, { page: "tables.html", frame: "page" }, { page: "cards.html" },
      { page: "buttons.html", frame: "page" }, { page: "register.html" },
      { page: "index.html", frame: ".col-lg-6 > .card" },
    ],
  },
  tabler: {
    root: "@tabler/preview/dist",
    views: [
      { page: "tasks.html?theme=dark" }, { page: "index.html" }, { page: "invoice.html", frame: ".card-lg" },
      { page: "users.html?theme=dark" }, { page: "lists.html" }, { page: "pricing.html?theme=dark", frame: "page" },
      { page: "settings.html" },
    ],
  },
  material: {
    root: "material-dashboard",
    styles: ["material-icons/iconfont/round.css", "startbootstrap-sb-admin-2/vendor/fontawesome-free/css/all.css"],
    views: [
      { page: "pages/tables.html", frame: ".card" }, { page: "pages/dashboard.html" }, { page: "pages/billing.html" },
      { page: "pages/notifications.html" }, { page: "pages/profile.html" },
    ],
  },
  landing: {
    root: "startbootstrap-landing-page/dist",
    styles: ["bootstrap-icons/font/bootstrap-icons.css"],
    views: [{ page: "index.html", scroll: 250 }, { page: "index.html", scroll: 9000 }],
  },
  sbadmin: {
    root: "startbootstrap-sb-admin/dist",
    styles: ["startbootstrap-sb-admin-2/vendor/fontawesome-free/css/all.css"],
    views: [
      { page: "index.html" }, { page: "tables.html" }, { page: "register.html", frame: ".card" },
      { page: "layout-sidenav-light.html" },
    ],
  },
  reveal: {
    root: "reveal.js",
    views: [{ page: "demo.html#/1" }, { page: "demo.html#/21" }],
  },
  adminlte: {
    root: "admin-lte",
    css: ".nav-sidebar .nav-link { height: 40px; overflow: hidden }",
    views: [
      { page: "index2.html" }, { page: "index3.html" }, { page: "pages/widgets.html" },
      { page: "pages/tables/simple.html", frame: ".card" }, { page: "pages/mailbox/mailbox.html", frame: "page" },
      { page: "pages/examples/invoice.html", frame: ".invoice" }, { page: "pages/examples/projects.html" },
      { page: "pages/examples/profile.html" }, { page: "pages/UI/timeline.html" },
      { page: "index2.html", scroll: 800 },
    ],
  },
  gentelella: {
    root: "gentelella/dist",
    views: [
      { page: "production/index.html" }, { page: "production/orders.html", dark: true },
      { page: "production/inbox.html" }, { page: "production/pricing_tables.html", frame: "page" },
      { page: "production/invoice.html", frame: ".card" }, { page: "production/landing.html" },
      { page: "production/projects.html", dark: true }, { page: "production/settings.html" },
      { page: "production/profile.html", dark: true, frame: "page" }, { page: "production/general_elements.html" },
    ],
  },
  argon: {
    root: "@creative-tim-official/argon-dashboard-free",
    views: [
      { page: "examples/dashboard.html" }, { page: "examples/tables.html" }, { page: "examples/profile.html" },
      { page: "examples/tables.html", frame: ".card.bg-default" }, { page: "examples/login.html", frame: "page" },
      { page: "examples/icons.html" }, { page: "examples/dashboard.html", scroll: 700 },
      { page: "examples/upgrade.html" },
    ],
  },
  // The OCR is not tuned on the next four. docs/reading.md scores it on what render-labels.js makes of
  // sneat.0 sneat.2 backstrap.0 backstrap.2 stisla.0 stisla.2@2 themekit.0 themekit.2
  sneat: {
    root: "sneat-bootstrap-html-admin-template-free",
    views: [
      { page: "html/index.html" }, { page: "html/tables-basic.html" }, { page: "html/ui-list-groups.html" },
      { page: "html/tables-basic.html", frame: ".card:has(.table-dark)" }, { page: "html/index.html", scroll: 800 },
      { page: "html/pages-account-settings-connections.html", frame: "page" },
      { page: "html/pages-account-settings-account.html" },
    ],
  },
  backstrap: {
    root: "@digitallyhappy/backstrap/dist",
    styles: ["line-awesome/dist/line-awesome/css/line-awesome.css"],
    views: [
      { page: "index.html" }, { page: "base/tables.html" }, { page: "widgets.html" },
      { page: "index.html", scroll: 9000 }, { page: "base/cards.html" }, { page: "login.html", frame: ".card-group" },
      { page: "base/list-group.html" },
    ],
  },
  stisla: {
    root: "stisla",
    views: [
      { page: "components-table.html" }, { page: "components-pricing.html", frame: "page" },
      { page: "utilities-invoice.html", frame: ".invoice" }, { page: "features-tickets.html" },
      { page: "features-profile.html" }, { page: "features-posts.html" }, { page: "features-settings.html" },
    ],
  },
  themekit: {
    root: "themekit",
    scriptless: true,
    views: [
      { page: "pages/widgets.html" }, { page: "pages/widget-data.html" }, { page: "pages/widget-statistic.html" },
      { page: "pages/invoice.html", frame: ".main-content .card" }, { page: "pages/profile.html" },
      { page: "pages/table-bootstrap.html" }, { page: "pages/ui/badges.html" },
    ],
  },
  tabler0: {
    root: "tabler-ui/dist",
    styles: ["sb-admin-2/vendor/font-awesome/css/font-awesome.css"],
    views: [
      { page: "crypto-currencies.html" }, { page: "profile.html" }, { page: "invoice.html", frame: ".card" },
      { page: "pricing-cards.html", frame: "page" }, { page: "email.html" }, { page: "lookup.html" },
    ],
  },
  softui: {
    root: "soft-ui-dashboard",
    styles: ["@fortawesome/fontawesome-free/css/all.css"],
    views: [
      { page: "pages/dashboard.html" }, { page: "pages/tables.html" }, { page: "pages/billing.html" },
      { page: "pages/profile.html" }, { page: "pages/dashboard.html", frame: ".card:has(table)" },
    ],
  },
  bootstrap3: {
    root: "sb-admin-2",
    views: [
      { page: "pages/index.html" }, { page: "pages/tables.html" }, { page: "pages/forms.html" },
      { page: "pages/notifications.html", frame: "page" },
    ],
  },
  slate: {
    root: "sb-admin-2",
    styles: ["@nodebb/bootswatch/slate/bootstrap.css"],
    css: `#page-wrapper, .sidebar ul li a.active { background: none }
      .navbar-top-links > li { display: inline-block }`,
    views: [
      { page: "pages/index.html" }, { page: "pages/tables.html", scroll: 750 },
      { page: "pages/buttons.html" }, { page: "pages/panels-wells.html" },
    ],
  },
  fomantic: {
    root: "fomantic-ui",
    views: [
      { page: "examples/components/table.html" }, { page: "examples/components/card.html" },
      { page: "examples/bootstrap.html", scroll: 1500 }, { page: "examples/attached.html" },
      { page: "examples/homepage.html", scroll: 9000 },
    ],
  },
  spectre: {
    root: "spectre.css/docs",
    views: [
      { page: "elements/tables.html" }, { page: "components/panels.html" }, { page: "components/badges.html" },
      { page: "components/menu.html" },
    ],
  },
  materialkit: {
    root: "material-kit",
    styles: ["material-icons/iconfont/filled.css", "sb-admin-2/vendor/font-awesome/css/font-awesome.css"],
    views: [
      { page: "index.html", frame: "#navbar" }, { page: "index.html", frame: ".section-tabs" },
      { page: "index.html", frame: ".section-notifications" }, { page: "examples/login-page.html" },
    ],
  },
  black: {
    root: "black-dashboard",
    views: [
      { page: "examples/dashboard.html" }, { page: "examples/tables.html" }, { page: "examples/user.html" },
      { page: "examples/notifications.html" },
    ],
  },
  equation: {
    root: "equation-admin-template/ltr",
    views: [
      { page: "accounting_dashboard.html" }, { page: "table_basic.html" }, { page: "user_profile.html" },
      { page: "ui_timeline.html" },
    ],
  },
  paper: {
    root: "paper-dashboard",
    views: [{ page: "dashboard.html" }, { page: "table.html", frame: ".card" }, { page: "user.html" }],
  },
  nowui: {
    root: "now-ui-dashboard",
    views: [{ page: "examples/dashboard.html" }, { page: "examples/upgrade.html" }, { page: "examples/user.html" }],
  },
  shards: {
    root: "shards-ui/dist",
    styles: ["bootstrap/dist/css/bootstrap.css"],
    views: [
      { page: "shards-demo.html", frame: "#cards" }, { page: "shards-demo.html", frame: "#forms" },
      { page: "app-promo.html", scroll: 900 },
    ],
  },
  flatui: {
    root: "flat-ui",
    views: [
      { page: "index.html", scroll: 400 }, { page: "index.html", scroll: 1200 }, { page: "index.html", scroll: 3400 },
    ],
  },
  layui: {
    root: "layui-src",
    views: [{ page: "examples/form.html" }, { page: "examples/element.html" }, { page: "examples/button.html" }],
  },
  uikit: {
    root: "uikit",
    styles: ["uikit/dist/css/uikit.css"],
    views: [{ page: "tests/form.html" }, { page: "tests/card.html" }, { page: "tests/table.html" }],
  },
  business: {
    root: "startbootstrap-modern-business/dist",
    styles: ["bootstrap-icons/font/bootstrap-icons.css"],
    views: [{ page: "pricing.html", frame: "page" }, { page: "contact.html" }, { page: "faq.html" }],
  },
  win98: {
    root: "98.css/dist",
    views: [{ page: "index.html" }, { page: "index.html", scroll: 6000 }],
  },
  sleek: {
    root: "sleek-dashboard/dist",
    styles: ["@mdi/font/css/materialdesignicons.css"],
    views: [
      { page: "index.html" }, { page: "basic-tables.html" }, { page: "user-profile.html" },
      { page: "invoice.html", frame: ".invoice-wrapper" },
    ],
  },
  adminator: {
    root: "adminator-admin-dashboard/dist",
    views: [{ page: "index.html" }, { page: "email.html", dark: true }, { page: "ui.html" }],
  },
  modular: {
    root: "modular-admin-html",
    views: [{ page: "index.html" }, { page: "items-list.html" }, { page: "static-tables.html", frame: ".card" }],
  },
  notus: {
    root: "notus-js",
    styles: ["@fortawesome/fontawesome-free/css/all.css"],
    views: [{ page: "pages/admin/tables.html" }, { page: "pages/admin/settings.html" }],
  },
  bulma: {
    root: "bulma-templates",
    styles: ["bulma/css/bulma.css", "sb-admin-2/vendor/font-awesome/css/font-awesome.css"],
    views: [{ page: "templates/admin.html" }, { page: "templates/forum.html" }],
  },
  bootflat: {
    root: "bootflat",
    views: [{ page: "documentation.html", scroll: 500 }, { page: "documentation.html", scroll: 3000 }],
  },
  mdl: {
    root: "material-design-lite/dist/templates",
    styles: ["material-design-lite/dist/material.cyan-light_blue.min.css", "material-icons/iconfont/filled.css"],
    views: [{ page: "dashboard/index.html" }, { page: "text-only/index.html" }],
  },
  personal: {
    root: "startbootstrap-personal/dist",
    styles: ["bootstrap-icons/font/bootstrap-icons.css"],
    views: [{ page: "resume.html" }, { page: "contact.html", frame: "page" }],
  },
  blk: {
    root: "blk-design-system",
    styles: ["@fortawesome/fontawesome-free/css/all.css"],
    views: [{ page: "index.html", scroll: 900 }, { page: "examples/profile-page.html" }],
  },
  picnic: { root: "picnic/docs", views: [{ page: "documentation.html", scroll: 3000 }] },
  agency: {
    root: "startbootstrap-agency/dist",
    styles: ["@fortawesome/fontawesome-free/css/all.css"],
    views: [{ page: "index.html", frame: "#team" }],
  },
  blog: { root: "startbootstrap-blog-home/dist", views: [{ page: "index.html" }] },
  shop: {
    root: "startbootstrap-shop-homepage/dist",
    styles: ["bootstrap-icons/font/bootstrap-icons.css"],
    views: [{ page: "index.html", frame: "page" }],
  },
  paperkit: {
    root: "paper-kit-2",
    styles: ["sb-admin-2/vendor/font-awesome/css/font-awesome.css"],
    views: [{ page: "index.html", scroll: 900 }, { page: "examples/profile.html" }],
  },
  nowkit: {
    root: "now-ui-kit",
    styles: ["@fortawesome/fontawesome-free/css/all.css"],
    views: [{ page: "index.html", frame: ".section-tabs" }, { page: "index.html", frame: ".section-pagination" }],
  },
};
