import { store } from './data.js';

const EXTRAS = { 'Lunch': 15, 'Printed workbook': 25, 'Exam voucher': 60 };

export const Enrol = {
  data: () => ({
    step: 1, learner: null, course: null, mode: 'Classroom', extras: [], notes: '', agreed: false, done: false,
    choices: Object.keys(EXTRAS),
  }),
  computed: {
    open: () => store.courses.filter((course) => course.status === 'Open'),
    total() { return this.extras.reduce((sum, extra) => sum + EXTRAS[extra], this.course?.fee ?? 0); },
  },
  methods: {
    confirm() {
      this.learner.courses.push(this.course.code);
      this.course.booked += 1;
      this.done = true;
    },
  },
  template: `
    <h1 class="text-headline-small mt-0">New enrolment</h1>
    <v-alert v-if="done" type="success" title="Enrolment confirmed" :text="learner.name + ' has a place on ' + course.title + '.'" />
    <v-stepper v-else v-model="step" :items="['Learner and course', 'Options', 'Review']" hide-actions>
      <template #item.1>
        <v-autocomplete v-model="learner" label="Learner" :items="store.learners" item-title="name" item-value="email" return-object />
        <v-select v-model="course" label="Course" :items="open" item-value="code" return-object />
      </template>
      <template #item.2>
        <v-radio-group v-model="mode" label="Attendance" inline>
          <v-radio v-for="name in ['Classroom', 'Online', 'On site']" :label="name" :value="name" />
        </v-radio-group>
        <v-select v-model="extras" label="Extras" :items="choices" multiple chips />
        <v-textarea v-model="notes" label="Notes for the trainer" rows="2" counter="120" />
      </template>
      <template #item.3>
        <v-table density="compact"><tbody>
          <tr><th>Learner</th><td>{{ learner.name }}</td></tr>
          <tr><th>Course</th><td>{{ course.title }}</td></tr>
          <tr><th>Attendance</th><td>{{ mode }}</td></tr>
          <tr><th>Extras</th><td>{{ extras.join(', ') || 'None' }}</td></tr>
          <tr><th>Course fee</th><td>{{ money(course.fee) }}</td></tr>
          <tr><th>Total</th><td>{{ money(total) }}</td></tr>
        </tbody></v-table>
        <v-checkbox v-model="agreed" label="The learner accepts the booking terms" hide-details />
      </template>
      <div class="d-flex justify-space-between pa-4">
        <v-btn variant="text" :disabled="step === 1" @click="step--">Back</v-btn>
        <v-btn v-if="step < 3" color="primary" :disabled="!learner || !course" @click="step++">Next</v-btn>
        <v-btn v-else color="primary" :disabled="!agreed" @click="confirm">Confirm enrolment</v-btn>
      </div>
    </v-stepper>`,
};
