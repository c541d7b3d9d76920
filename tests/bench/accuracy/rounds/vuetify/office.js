import { announce, store } from './data.js';

export const SignIn = {
  data: () => ({ email: '', password: '', refused: false }),
  methods: {
    submit() {
      store.signedIn = this.email === 'nora@larkfield.example' && this.password === 'chalkboard';
      this.refused = !store.signedIn;
    },
  },
  template: `
    <v-card title="Sign in to Larkfield Training" max-width="420" class="mx-auto mt-16">
      <v-card-text><v-form @submit.prevent="submit">
        <v-alert v-if="refused" type="error" text="Wrong email or password." class="mb-4" />
        <v-text-field v-model="email" label="Email" />
        <v-text-field v-model="password" label="Password" type="password" />
        <v-btn type="submit" color="primary" block>Sign in</v-btn>
      </v-form></v-card-text>
    </v-card>`,
};

export const Dashboard = {
  data: () => ({ task: '' }),
  computed: {
    figures: () => ({
      'Open courses': store.courses.filter((course) => course.status === 'Open').length,
      'Registered learners': store.learners.length,
      'Overdue invoices': store.invoices.filter((invoice) => invoice.status === 'Overdue').length,
      'Tasks to do': store.tasks.filter((task) => !task.done).length,
    }),
  },
  methods: {
    add() {
      if (this.task) store.tasks.push({ text: this.task, done: false });
      this.task = '';
    },
  },
  template: `
    <h1 class="text-headline-small mt-0">Dashboard</h1>
    <v-alert type="warning" variant="tonal" closable class="mb-4" text="The lift is out of service until 8 March." />
    <v-row>
      <v-col v-for="(figure, title) in figures">
        <v-card :subtitle="title"><v-card-text class="text-headline-medium">{{ figure }}</v-card-text></v-card>
      </v-col>
    </v-row>
    <v-card title="Office tasks" class="mt-4">
      <v-card-text>
        <v-checkbox v-for="each in store.tasks" v-model="each.done" :label="each.text" density="compact" hide-details />
        <v-form class="d-flex align-center ga-4" @submit.prevent="add">
          <v-text-field v-model="task" label="New task" hide-details /><v-btn type="submit">Add</v-btn>
        </v-form>
      </v-card-text>
    </v-card>`,
};

export const Feedback = {
  data: () => ({ course: null, stars: 0, text: '' }),
  methods: {
    post() {
      store.reviews.unshift({ author: 'Nora Ellery', course: this.course, stars: this.stars, text: this.text });
      Object.assign(this, { course: null, stars: 0, text: '' });
    },
  },
  template: `
    <h1 class="text-headline-small mt-0">Feedback</h1>
    <v-row>
      <v-col cols="7">
        <v-card v-for="review in store.reviews" :title="review.course" :subtitle="review.author" :text="review.text" class="mb-3">
          <template #append><v-rating :model-value="review.stars" readonly density="compact" color="amber" /></template>
        </v-card>
      </v-col>
      <v-col>
        <v-card title="Write a review"><v-card-text>
          <v-autocomplete v-model="course" label="Course" :items="store.courses.map((each) => each.title)" />
          <v-rating v-model="stars" color="amber" hover />
          <v-textarea v-model="text" label="Comment" rows="3" />
          <v-btn color="primary" :disabled="!course || !stars" @click="post">Post review</v-btn>
        </v-card-text></v-card>
      </v-col>
    </v-row>`,
};

export const Settings = {
  data: () => ({ draft: { ...store.settings } }),
  computed: {
    changed() { return JSON.stringify(this.draft) !== JSON.stringify(store.settings); },
  },
  methods: {
    save() {
      Object.assign(store.settings, this.draft);
      announce('Settings saved');
    },
  },
  template: `
    <h1 class="text-headline-small mt-0">Settings</h1>
    <v-row>
      <v-col><v-card title="Centre"><v-card-text>
        <v-text-field v-model="draft.centre" label="Centre name" />
        <v-text-field v-model="draft.phone" label="Phone" />
        <v-select v-model="draft.terms" label="Payment terms" :items="['14 days', '30 days', '60 days']" />
        <v-slider v-model="draft.deposit" label="Deposit" :max="50" :step="5"><template #append>{{ draft.deposit }}%</template></v-slider>
      </v-card-text></v-card></v-col>
      <v-col><v-card title="Notifications"><v-card-text>
        <v-switch v-model="draft.reminders" label="Course reminders" color="primary" hide-details />
        <v-switch v-model="draft.digest" label="Weekly digest" color="primary" hide-details />
        <v-switch v-model="draft.texts" label="Text messages" color="primary" hide-details />
      </v-card-text></v-card></v-col>
    </v-row>
    <v-btn color="primary" class="mt-4" :disabled="!changed" @click="save">Save changes</v-btn>`,
};
