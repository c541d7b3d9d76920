import 'vuetify/dist/vuetify.css';
import '@mdi/font/css/materialdesignicons.css';
import '@fontsource/roboto/latin-400.css';
import '@fontsource/roboto/latin-500.css';
import '@fontsource/roboto/latin-700.css';
import { createApp } from 'vue/dist/vue.esm-bundler.js';
import { createRouter, createWebHashHistory } from 'vue-router';
import { createVuetify } from 'vuetify';
import * as components from 'vuetify/components';
import * as directives from 'vuetify/directives';
import { Course, Courses } from './courses.js';
import { colours, money, required, store } from './data.js';
import { Enrol } from './enrol.js';
import { Invoices } from './invoices.js';
import { Learners } from './learners.js';
import { Dashboard, Feedback, Settings, SignIn } from './office.js';
import { Rooms } from './rooms.js';

const pages = [
  ['Dashboard', '/', 'view-dashboard', Dashboard],
  ['Courses', '/courses', 'school', Courses],
  ['Learners', '/learners', 'account-group', Learners],
  ['New enrolment', '/enrol', 'account-plus', Enrol],
  ['Rooms', '/rooms', 'door', Rooms],
  ['Invoices', '/invoices', 'receipt-text', Invoices],
  ['Feedback', '/feedback', 'star', Feedback],
  ['Settings', '/settings', 'cog', Settings],
].map(([title, path, icon, component]) => ({ title, path, icon: `mdi-${icon}`, component }));

const app = createApp({
  components: { SignIn },
  data: () => ({ drawer: true, pages }),
  template: `
    <v-app>
      <v-main v-if="!store.signedIn"><sign-in /></v-main>
      <template v-else>
        <v-app-bar color="primary">
          <v-app-bar-nav-icon @click="drawer = !drawer" />
          <v-app-bar-title>{{ store.settings.centre }}</v-app-bar-title>
          <v-menu>
            <template #activator="{ props }">
              <v-btn v-bind="props" prepend-icon="mdi-account-circle" append-icon="mdi-menu-down">Nora Ellery</v-btn>
            </template>
            <v-list>
              <v-list-item title="Preferences" to="/settings" />
              <v-list-item title="Sign out" @click="store.signedIn = false" />
            </v-list>
          </v-menu>
        </v-app-bar>
        <v-navigation-drawer v-model="drawer" width="210">
          <v-list nav>
            <v-list-item v-for="page in pages" :to="page.path" :title="page.title" :prepend-icon="page.icon" />
          </v-list>
        </v-navigation-drawer>
        <v-main><v-container fluid><router-view /></v-container></v-main>
        <v-snackbar-queue v-model="store.messages" timeout="8000" />
      </template>
    </v-app>`,
});
Object.assign(app.config.globalProperties, { store, colours, money, required });
app.use(createVuetify({ components, directives, theme: { defaultTheme: 'light' } }));
app.use(createRouter({
  history: createWebHashHistory(),
  routes: [...pages, { path: '/courses/:code', component: Course }],
}));
app.mount('#app');
