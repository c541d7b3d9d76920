import { store } from './data.js';

export const Rooms = {
  data: () => ({ wanted: [], booking: false, room: null, day: null, hours: 2 }),
  computed: {
    shown() { return store.rooms.filter((room) => this.wanted.every((feature) => room.features.includes(feature))); },
  },
  methods: {
    book() {
      const day = this.day.toLocaleDateString('en-GB', { day: 'numeric', month: 'long' });
      this.room.bookings.push(`Booked ${day}, ${this.hours} hours`);
      this.booking = false;
    },
  },
  template: `
    <h1 class="text-headline-small mt-0">Rooms</h1>
    <v-chip-group v-model="wanted" multiple filter color="primary" class="mb-3">
      <v-chip v-for="name in ['Projector', 'Computers', 'Step-free', 'Hearing loop']" :value="name">{{ name }}</v-chip>
    </v-chip-group>
    <v-row>
      <v-col v-for="each in shown" :key="each.name" cols="4">
        <v-card :title="each.name" :subtitle="each.floor">
          <v-card-text>
            <div>{{ each.seats }} seats, {{ money(each.rate) }} per hour</div>
            <div>{{ each.features.join(', ') }}</div>
            <div v-for="text in each.bookings" class="text-success">{{ text }}</div>
          </v-card-text>
          <v-card-actions>
            <v-btn color="primary" @click="room = each; day = null; hours = 2; booking = true">Book</v-btn>
            <v-spacer />
            <v-btn :icon="each.favourite ? 'mdi-heart' : 'mdi-heart-outline'" @click="each.favourite = !each.favourite" />
          </v-card-actions>
        </v-card>
      </v-col>
    </v-row>
    <v-dialog v-model="booking" max-width="660">
      <v-card :title="'Book ' + room.name">
        <v-card-text class="d-flex ga-6">
          <v-date-picker v-model="day" :month="2" :year="2027" hide-header />
          <div class="flex-grow-1">
            <v-number-input v-model="hours" label="Hours" :min="1" :max="8" control-variant="split" />
            <p>Hire charge: {{ money(hours * room.rate) }}</p>
          </div>
        </v-card-text>
        <template #actions>
          <v-btn @click="booking = false">Cancel</v-btn><v-btn color="primary" :disabled="!day" @click="book">Reserve</v-btn>
        </template>
      </v-card>
    </v-dialog>`,
};
