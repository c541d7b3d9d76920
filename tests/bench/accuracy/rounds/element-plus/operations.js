import { statusTypes, store } from "./data.js";

export const Overview = {
  setup: () => ({
    statuses: Object.keys(statusTypes),
    revenue: { Week: 4180, Month: 17650, Year: 198400 },
    usage: { Ashby: 72, Brookend: 45, Carrow: 88 },
    count: (status) => store.equipment.filter((item) => item.status === status).length,
  }),
  data: () => ({ period: "Week" }),
  template: `
    <el-alert title="2 hires are overdue" description="Call the customers before Friday." type="warning" show-icon />
    <el-segmented v-model="period" :options="Object.keys(revenue)" class="gap" />
    <el-row :gutter="16" class="gap">
      <el-col :span="6"><el-card shadow="never"><el-statistic title="Revenue" :value="revenue[period]" prefix="£" /></el-card></el-col>
      <el-col v-for="status in statuses" :key="status" :span="6">
        <el-card shadow="never"><el-statistic :title="status" :value="count(status)" /></el-card>
      </el-col>
    </el-row>
    <el-row :gutter="16" class="gap">
      <el-col :span="12"><el-card header="Depot utilisation" shadow="never">
        <div v-for="(percentage, depot) in usage" :key="depot" style="margin-bottom: 14px">
          <el-text>{{ depot }}</el-text><el-progress :percentage="percentage" />
        </div>
      </el-card></el-col>
      <el-col :span="12"><el-card header="Recent activity" shadow="never">
        <el-timeline>
          <el-timeline-item timestamp="10:40">Boom lift sent to Alder Roofing</el-timeline-item>
          <el-timeline-item timestamp="09:15">Turf cutter returned</el-timeline-item>
          <el-timeline-item timestamp="08:05">Invoice 5512 paid</el-timeline-item>
        </el-timeline>
      </el-card></el-col>
    </el-row>`,
};

export const Workshop = {
  data: () => ({ tab: "open", job: null, closing: false, rating: 0 }),
  computed: {
    open: () => store.jobs.filter((job) => !job.done),
    done: () => store.jobs.filter((job) => job.done),
  },
  methods: {
    finish() {
      Object.assign(this.job, { done: true, rating: this.rating });
      this.closing = false;
    },
    discard(job) { store.jobs.splice(store.jobs.indexOf(job), 1); },
  },
  template: `
    <el-tabs v-model="tab">
      <el-tab-pane :label="'Open jobs (' + open.length + ')'" name="open">
        <el-table :data="open" row-key="id" border>
          <el-table-column prop="id" label="Job" />
          <el-table-column prop="item" label="Item" />
          <el-table-column prop="fault" label="Fault" />
          <el-table-column label="Urgent"><template #default="{ row }"><el-switch v-model="row.urgent" /></template></el-table-column>
          <el-table-column label="Operations"><template #default="{ row }">
            <el-button size="small" @click="job = row; rating = 0; closing = true">Complete</el-button>
            <el-popconfirm title="Discard this job?" width="180" @confirm="discard(row)">
              <template #reference><el-button size="small" type="danger" icon="Delete" /></template>
            </el-popconfirm>
          </template></el-table-column>
        </el-table>
      </el-tab-pane>
      <el-tab-pane label="Finished" name="done" lazy>
        <el-table :data="done" row-key="id" border>
          <el-table-column prop="id" label="Job" />
          <el-table-column prop="item" label="Item" />
          <el-table-column label="Condition"><template #default="{ row }"><el-rate :model-value="row.rating" disabled /></template></el-table-column>
        </el-table>
      </el-tab-pane>
      <el-tab-pane label="Parts on order" name="parts" lazy><el-empty description="No parts on order" /></el-tab-pane>
    </el-tabs>
    <el-dialog v-model="closing" :title="'Complete job ' + job?.id" width="440">
      <el-form label-width="auto">
        <el-form-item label="Condition">
          <el-rate v-model="rating" show-text :texts="['Scrap', 'Poor', 'Fair', 'Good', 'Like new']" />
        </el-form-item>
      </el-form>
      <template #footer>
        <el-button @click="closing = false">Cancel</el-button>
        <el-button type="primary" :disabled="!rating" @click="finish">Sign off</el-button>
      </template>
    </el-dialog>`,
};
