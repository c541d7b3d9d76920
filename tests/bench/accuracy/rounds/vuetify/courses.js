import { categories, headers, store } from './data.js';

export const Courses = {
  data: () => ({
    search: '', category: null, openOnly: false, categories,
    headers: headers({
      code: 'Code', title: 'Course', category: 'Category', trainer: 'Trainer', start: 'Starts', fee: 'Fee',
      status: 'Status', actions: 'Actions',
    }),
  }),
  computed: {
    shown() {
      return store.courses.filter((course) =>
        (!this.category || course.category === this.category) && (!this.openOnly || course.status === 'Open'));
    },
  },
  template: `
    <h1 class="text-headline-small mt-0">Courses</h1>
    <v-row class="mb-3">
      <v-col><v-text-field v-model="search" label="Search" prepend-inner-icon="mdi-magnify" clearable hide-details /></v-col>
      <v-col><v-select v-model="category" label="Category" :items="categories" clearable hide-details /></v-col>
      <v-col><v-switch v-model="openOnly" label="Open courses only" color="primary" hide-details /></v-col>
    </v-row>
    <v-data-table :headers="headers" :items="shown" :search="search" item-value="code" density="compact">
      <template #item.title="{ item }"><router-link :to="'/courses/' + item.code">{{ item.title }}</router-link></template>
      <template #item.fee="{ value }">{{ money(value) }}</template>
      <template #item.status="{ value }"><v-chip :color="colours[value]" size="small">{{ value }}</v-chip></template>
      <template #item.actions="{ item }">
        <v-menu>
          <template #activator="{ props }"><v-btn v-bind="props" icon="mdi-dots-vertical" variant="text" size="x-small" /></template>
          <v-list>
            <v-list-item title="View details" :to="'/courses/' + item.code" />
            <v-list-item title="Publish" :disabled="item.status !== 'Draft'" @click="item.status = 'Open'" />
            <v-list-item title="Cancel course" @click="item.status = 'Cancelled'" />
          </v-list>
        </v-menu>
      </template>
    </v-data-table>`,
};

export const Course = {
  data: () => ({
    tab: 'overview',
    policies: {
      'Cancellations': 'Cancel at least 14 days ahead for a full refund.',
      'Certificates': 'Certificates are emailed within 5 working days.',
      'Parking': 'Visitors may use the 18 spaces behind the annexe.',
    },
  }),
  computed: {
    course() { return store.courses.find((course) => course.code === this.$route.params.code) ?? {}; },
    attendees() { return store.learners.filter((learner) => learner.courses.includes(this.course.code)); },
  },
  template: `
    <v-breadcrumbs class="pa-0" :items="[{ title: 'Courses', to: '/courses' }, { title: course.code }]" />
    <h1 class="text-headline-small">{{ course.title }}</h1>
    <v-card>
      <v-tabs v-model="tab" color="primary">
        <v-tab value="overview">Overview</v-tab><v-tab value="attendees">Attendees</v-tab><v-tab value="policies">Policies</v-tab>
      </v-tabs>
      <v-tabs-window v-model="tab" class="pa-4">
        <v-tabs-window-item value="overview">
          <v-list>
            <v-list-item title="Trainer" :subtitle="course.trainer" prepend-icon="mdi-account" />
            <v-list-item title="Starts" :subtitle="course.start" prepend-icon="mdi-calendar" />
            <v-list-item title="Fee" :subtitle="money(course.fee ?? 0)" prepend-icon="mdi-cash" />
          </v-list>
          <p>{{ course.booked }} of {{ course.seats }} seats booked</p>
          <v-progress-linear :model-value="course.booked" :max="course.seats" color="primary" height="8" />
        </v-tabs-window-item>
        <v-tabs-window-item value="attendees">
          <v-list lines="two">
            <v-list-item v-for="learner in attendees" :title="learner.name" :subtitle="learner.company" />
          </v-list>
        </v-tabs-window-item>
        <v-tabs-window-item value="policies">
          <v-expansion-panels><v-expansion-panel v-for="(text, title) in policies" :title="title" :text="text" /></v-expansion-panels>
        </v-tabs-window-item>
      </v-tabs-window>
    </v-card>`,
};
