import { ElMessageBox } from "element-plus";
import { categories, depots, statusTypes, store } from "./data.js";

const required = (message) => ({ required: true, message });

export const Equipment = {
  setup: () => ({
    categories, depots, statusTypes,
    rules: { name: required("Name is required"), category: required("Please choose a category") },
  }),
  data: () => ({
    query: "", chosenCategories: [], status: "", sort: {}, page: 1, size: 8, selection: [],
    viewed: null, viewing: false, edited: null, editing: false, form: {}, notice: "",
  }),
  computed: {
    matches() {
      const { prop, order } = this.sort;
      const rows = store.equipment.filter((row) =>
        row.name.toLowerCase().includes(this.query.toLowerCase())
        && (!this.chosenCategories.length || this.chosenCategories.includes(row.category))
        && (!this.status || row.status === this.status));
      const sign = order === "ascending" ? 1 : -1;
      return order ? rows.sort((a, b) => (a[prop] > b[prop] ? sign : -sign)) : rows;
    },
    rows() { return this.matches.slice((this.page - 1) * this.size, this.page * this.size); },
  },
  methods: {
    reset() { Object.assign(this, { query: "", chosenCategories: [], status: "", page: 1 }); },
    edit(row) {
      this.edited = row;
      this.form = row ? { ...row } : { name: "", category: "", depot: "Ashby", rate: 50 };
      this.editing = true;
    },
    async save() {
      if (!await this.$refs.form.validate().catch(() => false)) return;
      if (this.edited) Object.assign(this.edited, this.form);
      else store.equipment.unshift({ ...this.form, code: `EQ-${store.equipment.length + 201}`, status: "Available" });
      this.notice = `${this.form.name} was saved`;
      this.editing = false;
    },
    async act(command, row) {
      if (command === "repair") {
        row.status = "In repair";
      } else if (await ElMessageBox.confirm(`Delete ${row.name}? This cannot be undone.`, "Warning",
        { type: "warning" }).catch(() => false)) {
        store.equipment.splice(store.equipment.indexOf(row), 1);
        this.notice = `${row.name} was deleted`;
      }
    },
    transfer(depot) {
      for (const row of this.selection) row.depot = depot;
      this.notice = `${this.selection.length} items moved to ${depot}`;
      this.$refs.table.clearSelection();
    },
  },
  template: `
    <el-alert v-if="notice" :title="notice" type="success" show-icon style="margin-bottom: 12px" @close="notice = ''" />
    <div class="bar">
      <el-input v-model="query" placeholder="Search by name" prefix-icon="Search" clearable style="width: 190px" />
      <el-select v-model="chosenCategories" multiple placeholder="Category" style="width: 260px">
        <el-option v-for="name in categories" :key="name" :value="name" />
      </el-select>
      <el-select v-model="status" clearable placeholder="Status" style="width: 130px">
        <el-option v-for="name in Object.keys(statusTypes)" :key="name" :value="name" />
      </el-select>
      <el-button @click="reset">Reset</el-button>
      <el-dropdown trigger="click" :disabled="!selection.length" style="margin-left: auto" @command="transfer">
        <el-button :disabled="!selection.length">Move to<el-icon class="el-icon--right"><ArrowDown /></el-icon></el-button>
        <template #dropdown><el-dropdown-menu>
          <el-dropdown-item v-for="name in depots" :key="name" :command="name">{{ name }}</el-dropdown-item>
        </el-dropdown-menu></template>
      </el-dropdown>
      <el-button type="primary" icon="Plus" @click="edit(null)">Add item</el-button>
    </div>
    <el-table ref="table" :data="rows" row-key="code" @sort-change="sort = $event" @selection-change="selection = $event">
      <el-table-column type="selection" width="45" />
      <el-table-column prop="code" label="Code" width="100" />
      <el-table-column prop="name" label="Name" sortable="custom" min-width="120" />
      <el-table-column prop="category" label="Category" />
      <el-table-column prop="depot" label="Depot" />
      <el-table-column prop="rate" label="Daily rate" sortable="custom" :formatter="(row) => '£' + row.rate" />
      <el-table-column label="Status">
        <template #default="{ row }"><el-tag :type="statusTypes[row.status]" disable-transitions>{{ row.status }}</el-tag></template>
      </el-table-column>
      <el-table-column label="Operations" width="180">
        <template #default="{ row }"><el-space>
          <el-button link type="primary" @click="viewed = row; viewing = true">Details</el-button>
          <el-button size="small" icon="Edit" circle @click="edit(row)" />
          <el-dropdown trigger="click" @command="act($event, row)">
            <el-button size="small" icon="MoreFilled" circle />
            <template #dropdown><el-dropdown-menu>
              <el-dropdown-item command="repair" :disabled="row.status !== 'Available'">Send to workshop</el-dropdown-item>
              <el-dropdown-item command="delete" divided>Delete</el-dropdown-item>
            </el-dropdown-menu></template>
          </el-dropdown>
        </el-space></template>
      </el-table-column>
    </el-table>
    <el-pagination v-model:current-page="page" v-model:page-size="size" class="gap" background
      :page-sizes="[5, 8, 20]" :total="matches.length" layout="total, sizes, prev, pager, next, jumper" />
    <el-drawer v-model="viewing" :title="viewed?.name">
      <el-descriptions v-if="viewed" :column="1" border>
        <el-descriptions-item label="Code">{{ viewed.code }}</el-descriptions-item>
        <el-descriptions-item label="Home depot">{{ viewed.depot }}</el-descriptions-item>
        <el-descriptions-item label="Weekly rate">£{{ viewed.rate * 5 }}</el-descriptions-item>
        <el-descriptions-item label="Deposit">£{{ viewed.rate * 2 }}</el-descriptions-item>
      </el-descriptions>
    </el-drawer>
    <el-dialog v-model="editing" :title="edited ? 'Edit item' : 'New item'" width="500" destroy-on-close>
      <el-form ref="form" :model="form" :rules="rules" label-width="100px">
        <el-form-item label="Name" prop="name"><el-input v-model="form.name" /></el-form-item>
        <el-form-item label="Category" prop="category">
          <el-select v-model="form.category"><el-option v-for="name in categories" :key="name" :value="name" /></el-select>
        </el-form-item>
        <el-form-item label="Depot">
          <el-radio-group v-model="form.depot"><el-radio v-for="name in depots" :key="name" :value="name">{{ name }}</el-radio></el-radio-group>
        </el-form-item>
        <el-form-item label="Daily rate"><el-input-number v-model="form.rate" :min="1" /></el-form-item>
      </el-form>
      <template #footer>
        <el-button @click="editing = false">Cancel</el-button>
        <el-button type="primary" @click="save">Save</el-button>
      </template>
    </el-dialog>`,
};
