import { announce, companies, headers, store } from './data.js';

export const Learners = {
  data: () => ({
    companies, editing: false, deleting: false, chosen: null, draft: {},
    headers: headers({ name: 'Name', email: 'Email', company: 'Company', member: 'Membership', actions: 'Actions' }),
    emailRule: (value) => /^\S+@\S+\.\S+$/.test(value) || 'Enter a valid email address',
  }),
  methods: {
    edit(learner) {
      this.chosen = learner;
      this.draft = { name: '', email: '', company: null, member: false, courses: [], ...learner };
      this.editing = true;
    },
    async save(validation) {
      if (!(await validation).valid) return;
      if (this.chosen) Object.assign(this.chosen, this.draft);
      else store.learners.push({ ...this.draft });
      this.editing = false;
      announce('Learner saved');
    },
    remove() {
      store.learners = store.learners.filter((learner) => learner !== this.chosen);
      this.deleting = false;
    },
  },
  template: `
    <div class="d-flex align-center justify-space-between">
      <h1 class="text-headline-small mt-0">Learners</h1>
      <v-btn color="primary" prepend-icon="mdi-plus" @click="edit(null)">Add learner</v-btn>
    </div>
    <v-data-table :headers="headers" :items="store.learners" item-value="email">
      <template #item.member="{ value }">{{ value ? 'Member' : 'Guest' }}</template>
      <template #item.actions="{ item }">
        <div class="d-flex ga-3">
          <v-icon icon="mdi-pencil" size="small" @click="edit(item)" />
          <v-icon icon="mdi-delete" size="small" @click="chosen = item; deleting = true" />
        </div>
      </template>
    </v-data-table>
    <v-dialog v-model="editing" max-width="500">
      <v-card :title="chosen ? 'Edit learner' : 'New learner'">
        <v-form @submit.prevent="save">
          <v-card-text>
            <v-text-field v-model="draft.name" label="Full name" :rules="[required('Full name')]" />
            <v-text-field v-model="draft.email" label="Email" :rules="[required('Email'), emailRule]" />
            <v-select v-model="draft.company" label="Company" :items="companies" />
            <v-checkbox v-model="draft.member" label="Has a membership" hide-details />
          </v-card-text>
          <v-card-actions><v-spacer /><v-btn @click="editing = false">Cancel</v-btn><v-btn type="submit" color="primary">Save</v-btn></v-card-actions>
        </v-form>
      </v-card>
    </v-dialog>
    <v-dialog v-model="deleting" max-width="420">
      <v-card title="Delete learner?" :text="chosen.name + ' will be removed for good.'">
        <template #actions><v-btn @click="deleting = false">Keep</v-btn><v-btn color="error" @click="remove">Delete</v-btn></template>
      </v-card>
    </v-dialog>`,
};
