import { ElMessageBox } from "element-plus";
import { permissions } from "./data.js";

export const Roles = {
  setup: () => ({ permissions }),
  data: () => ({
    role: "Counter staff", filter: "", notice: "",
    grants: { "Counter staff": ["View hires"], Accountant: ["View invoices", "Issue refunds"] },
  }),
  watch: { filter(text) { this.$refs.tree.filter(text); } },
  methods: {
    matches: (text, node) => node.label.toLowerCase().includes(text.toLowerCase()),
    save() {
      this.grants[this.role] = this.$refs.tree.getCheckedKeys(true);
      this.notice = `${this.role} now has ${this.grants[this.role].length} permissions`;
    },
    async add() {
      const answer = await ElMessageBox.prompt("Role name", "New role", {
        confirmButtonText: "Create", inputPattern: /.{3,}/, inputErrorMessage: "Use at least 3 characters",
      }).catch(() => null);
      if (!answer) return;
      this.grants[answer.value] = [];
      this.role = answer.value;
    },
  },
  template: `
    <el-alert v-if="notice" :title="notice" type="success" show-icon style="margin-bottom: 12px" @close="notice = ''" />
    <el-form inline>
      <el-form-item label="Role">
        <el-select v-model="role" style="width: 200px"><el-option v-for="name in Object.keys(grants)" :key="name" :value="name" /></el-select>
      </el-form-item>
      <el-form-item><el-button icon="Plus" @click="add">New role</el-button></el-form-item>
    </el-form>
    <el-card header="Permissions" shadow="never" class="narrow">
      <el-input v-model="filter" placeholder="Filter keyword" />
      <el-tree ref="tree" :key="role" :data="permissions" node-key="value" show-checkbox class="gap"
        :default-checked-keys="grants[role]" :filter-node-method="matches" />
      <template #footer><el-button type="primary" @click="save">Save permissions</el-button></template>
    </el-card>`,
};

export const Preferences = {
  data: () => ({
    sections: ["pricing"], saved: false, deposit: 20, weekend: false, vat: true, currency: "Pound sterling",
    opens: "07:30", closure: ["2031-12-22", "2031-12-26"], email: true, texts: false,
    sender: "desk@larkfield.example",
  }),
  template: `
    <el-alert v-if="saved" title="Preferences saved" type="success" show-icon style="margin-bottom: 12px" @close="saved = false" />
    <el-form label-width="170px" class="narrow">
      <el-collapse v-model="sections">
        <el-collapse-item title="Pricing" name="pricing">
          <el-form-item label="Deposit (%)"><el-slider v-model="deposit" :step="10" show-stops style="width: 400px" /></el-form-item>
          <el-form-item label="Weekend surcharge"><el-switch v-model="weekend" /></el-form-item>
          <el-form-item label="Prices include VAT"><el-switch v-model="vat" /></el-form-item>
          <el-form-item label="Currency"><el-input v-model="currency" disabled /></el-form-item>
          <el-text type="info">Customers pay {{ deposit }}% up front.</el-text>
        </el-collapse-item>
        <el-collapse-item title="Opening hours" name="hours">
          <el-form-item label="Opens at"><el-time-picker v-model="opens" format="HH:mm" value-format="HH:mm" /></el-form-item>
          <el-form-item label="Winter closure">
            <el-date-picker v-model="closure" type="daterange" value-format="YYYY-MM-DD" range-separator="To"
              start-placeholder="Start date" end-placeholder="End date" />
          </el-form-item>
        </el-collapse-item>
        <el-collapse-item title="Reminders" name="reminders">
          <el-form-item label="Email reminders"><el-switch v-model="email" /></el-form-item>
          <el-form-item label="Text reminders"><el-switch v-model="texts" /></el-form-item>
          <el-form-item label="Sender address"><el-input v-model="sender" :disabled="!email" /></el-form-item>
        </el-collapse-item>
      </el-collapse>
      <el-button type="primary" class="gap" @click="saved = true">Save changes</el-button>
    </el-form>`,
};
