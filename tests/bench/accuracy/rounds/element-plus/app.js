import { createApp } from "vue/dist/vue.esm-bundler.js";
import ElementPlus from "element-plus";
import "element-plus/dist/index.css";
import * as icons from "@element-plus/icons-vue";
import { Booking } from "./booking.js";
import { Equipment } from "./equipment.js";
import { Overview, Workshop } from "./operations.js";
import { Preferences, Roles } from "./admin.js";

const screens = {
  overview: ["Overview", Overview],
  equipment: ["Equipment", Equipment],
  booking: ["New booking", Booking],
  workshop: ["Workshop", Workshop],
  roles: ["Roles", Roles],
  preferences: ["Preferences", Preferences],
};
const currentRoute = () => location.hash.slice(2) || "overview";

const app = createApp({
  data: () => ({ route: currentRoute(), signedIn: true }),
  computed: {
    title() { return screens[this.route][0]; },
    screen() { return screens[this.route][1]; },
  },
  created() { addEventListener("hashchange", () => { this.route = currentRoute(); }); },
  methods: {
    go(route) { location.hash = `/${route}`; },
    account(command) {
      if (command === "out") this.signedIn = false;
      else this.go(command);
    },
  },
  template: `
    <el-result v-if="!signedIn" icon="info" title="You have signed out">
      <template #extra><el-button type="primary" @click="signedIn = true">Sign in again</el-button></template>
    </el-result>
    <el-container v-else style="height: 100vh">
      <el-aside width="190px">
        <div class="brand">Larkfield Hire</div>
        <el-menu :default-active="route" @select="go">
          <el-menu-item index="overview"><el-icon><Odometer /></el-icon>Overview</el-menu-item>
          <el-menu-item index="equipment"><el-icon><Van /></el-icon>Equipment</el-menu-item>
          <el-menu-item index="booking"><el-icon><Calendar /></el-icon>New booking</el-menu-item>
          <el-menu-item index="workshop"><el-icon><Tools /></el-icon>Workshop</el-menu-item>
          <el-sub-menu index="admin">
            <template #title><el-icon><Setting /></el-icon><span>Admin</span></template>
            <el-menu-item index="roles">Roles</el-menu-item>
            <el-menu-item index="preferences">Preferences</el-menu-item>
          </el-sub-menu>
        </el-menu>
      </el-aside>
      <el-container>
        <el-header class="top">
          <el-breadcrumb>
            <el-breadcrumb-item><a href="#/overview">Home</a></el-breadcrumb-item>
            <el-breadcrumb-item>{{ title }}</el-breadcrumb-item>
          </el-breadcrumb>
          <el-dropdown @command="account">
            <span class="el-dropdown-link">Tamsin Orrel<el-icon><ArrowDown /></el-icon></span>
            <template #dropdown>
              <el-dropdown-menu>
                <el-dropdown-item command="preferences">My preferences</el-dropdown-item>
                <el-dropdown-item disabled>Switch company</el-dropdown-item>
                <el-dropdown-item command="out" divided>Sign out</el-dropdown-item>
              </el-dropdown-menu>
            </template>
          </el-dropdown>
        </el-header>
        <el-main><h1>{{ title }}</h1><component :is="screen" /></el-main>
      </el-container>
    </el-container>`,
});
for (const [name, icon] of Object.entries(icons)) app.component(name, icon);
app.use(ElementPlus).mount("#app");
