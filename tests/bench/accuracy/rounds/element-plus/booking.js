import { areas, customers, store } from "./data.js";

export const Booking = {
  setup: () => ({ areas, customers, store, month: new Date(2031, 4, 1) }),
  data: () => ({
    step: 0,
    form: {
      customer: "", items: ["Mini digger"], days: 1, extras: ["Damage waiver"], method: "Delivery",
      area: [], date: "", time: "", notes: "", agreed: false,
    },
  }),
  methods: {
    async next() {
      if (await this.$refs.form.validate().catch(() => false)) this.step += 1;
    },
  },
  template: `
    <el-steps :active="step" finish-status="success" align-center class="narrow">
      <el-step title="Order" /><el-step title="Logistics" /><el-step title="Review" />
    </el-steps>
    <el-result v-if="step === 3" icon="success" title="Booking confirmed" sub-title="Reference BK-2047" class="narrow" />
    <el-form v-else ref="form" :key="step" :model="form" label-width="130px" class="narrow gap">
      <template v-if="step === 0">
        <el-form-item label="Customer" prop="customer" :rules="{ required: true, message: 'Please select a customer' }">
          <el-select v-model="form.customer" filterable><el-option v-for="name in customers" :key="name" :value="name" /></el-select>
        </el-form-item>
        <el-form-item label="Items">
          <el-select v-model="form.items" multiple>
            <el-option v-for="item in store.equipment" :key="item.code" :value="item.name" :disabled="item.status !== 'Available'" />
          </el-select>
        </el-form-item>
        <el-form-item label="Days"><el-input-number v-model="form.days" :min="1" :max="28" /></el-form-item>
        <el-form-item label="Extras">
          <el-checkbox-group v-model="form.extras">
            <el-checkbox v-for="name in ['Damage waiver', 'Full tank', 'Operator']" :key="name" :label="name" :value="name" />
          </el-checkbox-group>
        </el-form-item>
      </template>
      <template v-else-if="step === 1">
        <el-form-item label="Method">
          <el-radio-group v-model="form.method">
            <el-radio-button label="Delivery" value="Delivery" /><el-radio-button label="Collection" value="Collection" />
          </el-radio-group>
        </el-form-item>
        <el-form-item v-if="form.method === 'Delivery'" label="Delivery area">
          <el-cascader v-model="form.area" :options="areas" style="width: 320px" />
        </el-form-item>
        <el-form-item label="Start date">
          <el-date-picker v-model="form.date" placeholder="Pick a day" value-format="YYYY-MM-DD" :default-value="month" />
        </el-form-item>
        <el-form-item label="Time slot">
          <el-time-select v-model="form.time" start="08:00" end="12:00" step="00:30" placeholder="Select time" style="width: 220px" />
        </el-form-item>
        <el-form-item label="Notes"><el-input v-model="form.notes" type="textarea" maxlength="80" show-word-limit /></el-form-item>
      </template>
      <template v-else>
        <el-descriptions title="Summary" :column="2" border>
          <el-descriptions-item label="Customer">{{ form.customer }}</el-descriptions-item>
          <el-descriptions-item label="Items">{{ form.items.join(", ") }}</el-descriptions-item>
          <el-descriptions-item label="Days">{{ form.days }}</el-descriptions-item>
          <el-descriptions-item label="Method">{{ form.method }}</el-descriptions-item>
          <el-descriptions-item label="Start">{{ form.date }} {{ form.time }}</el-descriptions-item>
          <el-descriptions-item label="Area">{{ form.area.at(-1) || "-" }}</el-descriptions-item>
        </el-descriptions>
        <el-form-item class="gap"><el-checkbox v-model="form.agreed" label="Customer accepts the hire terms" /></el-form-item>
      </template>
      <el-form-item>
        <el-button :disabled="step === 0" @click="step -= 1">Back</el-button>
        <el-button v-if="step < 2" type="primary" @click="next">Next</el-button>
        <el-button v-else type="primary" :disabled="!form.agreed" @click="step = 3">Confirm booking</el-button>
      </el-form-item>
    </el-form>`,
};
