import { headers, store } from './data.js';

export const Invoices = {
  data: () => ({
    filter: 'All', selected: [],
    headers: headers({ number: 'Invoice', company: 'Company', due: 'Due', amount: 'Amount', status: 'Status' }),
  }),
  computed: {
    shown() { return store.invoices.filter((invoice) => ['All', invoice.status].includes(this.filter)); },
    outstanding: () => store.invoices.filter((invoice) => ['Sent', 'Overdue'].includes(invoice.status))
      .reduce((sum, invoice) => sum + invoice.amount, 0),
  },
  methods: {
    markPaid() {
      for (const invoice of store.invoices) if (this.selected.includes(invoice.number)) invoice.status = 'Paid';
      this.selected = [];
    },
  },
  template: `
    <h1 class="text-headline-small mt-0">Invoices</h1>
    <div class="d-flex align-center ga-4 mb-3">
      <v-btn-toggle v-model="filter" color="primary" variant="outlined" mandatory divided>
        <v-btn v-for="name in ['All', 'Sent', 'Overdue', 'Paid']" :value="name">{{ name }}</v-btn>
      </v-btn-toggle>
      <span>Outstanding: {{ money(outstanding) }}</span>
      <v-spacer />
      <span v-if="selected.length">{{ selected.length }} selected</span>
      <v-btn color="primary" :disabled="!selected.length" @click="markPaid">Mark as paid</v-btn>
    </div>
    <v-data-table v-model="selected" :headers="headers" :items="shown" item-value="number" show-select show-expand>
      <template #item.amount="{ value }">{{ money(value) }}</template>
      <template #item.status="{ value }"><v-chip :color="colours[value]" size="small">{{ value }}</v-chip></template>
      <template #expanded-row="{ columns, item }"><tr><td :colspan="columns.length">{{ item.lines }}</td></tr></template>
    </v-data-table>`,
};
