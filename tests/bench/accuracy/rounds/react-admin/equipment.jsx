import {
  AutocompleteArrayInput, BooleanField, BooleanInput, BulkDeleteButton, BulkUpdateButton,
  ColumnsButton, Create, CreateButton, DataTable, DeleteButton, Edit, EditButton, FilterButton,
  List, NumberField, NumberInput, RadioButtonGroupInput, ReferenceManyField, SaveButton,
  SearchInput, SelectInput, Show, TabbedForm, TabbedShowLayout, TextArrayField, TextField,
  TextInput, Toolbar, TopToolbar, minValue, regex, required,
} from 'react-admin';
import icon from '@mui/icons-material/esm/Handyman';
import { choices } from './data';

export const money = { style: 'currency', currency: 'USD' };
const categories = choices('Building', 'Cleaning', 'Garden', 'Power tools');
const filters = [
  <SearchInput source="q" alwaysOn />,
  <SelectInput source="category" choices={categories} />,
  <NumberInput source="rate_lte" label="Max daily rate" />,
  <BooleanInput source="available" />,
];

export const ConfirmingToolbar = () => (
  <Toolbar sx={{ justifyContent: 'space-between' }}>
    <SaveButton />
    <DeleteButton mutationMode="pessimistic" />
  </Toolbar>
);

const BulkActions = () => (
  <>
    <BulkUpdateButton label="Withdraw" data={{ available: false }} mutationMode="pessimistic" />
    <BulkDeleteButton mutationMode="pessimistic" />
  </>
);

const list = (
  <List
    filters={filters}
    sort={{ field: 'name', order: 'ASC' }}
    actions={<TopToolbar><FilterButton /><ColumnsButton /><CreateButton /></TopToolbar>}
  >
    <DataTable bulkActionButtons={<BulkActions />}>
      <DataTable.Col source="name" />
      <DataTable.Col source="code" />
      <DataTable.Col source="category" />
      <DataTable.NumberCol source="rate" label="Daily rate" options={money} />
      <DataTable.NumberCol source="stock" label="In stock" />
      <DataTable.Col source="available" field={BooleanField} />
      <DataTable.Col label="Actions"><EditButton /></DataTable.Col>
    </DataTable>
  </List>
);

const show = (
  <Show>
    <TabbedShowLayout>
      <TabbedShowLayout.Tab label="Summary">
        <TextField source="name" />
        <TextField source="code" />
        <TextField source="category" />
        <NumberField source="rate" label="Daily rate" options={money} />
        <NumberField source="stock" label="In stock" />
        <TextField source="power" label="Power source" />
        <TextArrayField source="tags" />
      </TabbedShowLayout.Tab>
      <TabbedShowLayout.Tab label="Repair history" path="repairs">
        <ReferenceManyField reference="repairs" target="equipment_id" label={false}>
          <DataTable bulkActionButtons={false}>
            <DataTable.Col source="fault" />
            <DataTable.Col source="priority" />
            <DataTable.NumberCol source="cost" options={money} />
          </DataTable>
        </ReferenceManyField>
      </TabbedShowLayout.Tab>
    </TabbedShowLayout>
  </Show>
);

const Form = (props) => (
  <TabbedForm {...props}>
    <TabbedForm.Tab label="General">
      <TextInput source="name" validate={required()} />
      <TextInput
        source="code"
        validate={[required(), regex(/^[A-Z]{2}-\d{3}$/, 'Use the format AB-123')]}
      />
      <SelectInput source="category" choices={categories} validate={required()} />
      <TextInput source="description" multiline rows={2} />
    </TabbedForm.Tab>
    <TabbedForm.Tab label="Pricing and stock" path="pricing">
      <NumberInput source="rate" label="Daily rate" validate={[required(), minValue(1)]} />
      <NumberInput source="stock" label="In stock" defaultValue={1} validate={minValue(0)} />
      <BooleanInput source="available" label="Available for hire" defaultValue />
    </TabbedForm.Tab>
    <TabbedForm.Tab label="Specification" path="specification">
      <RadioButtonGroupInput
        source="power"
        label="Power source"
        choices={choices('Mains', 'Battery', 'Petrol')}
      />
      <AutocompleteArrayInput
        source="tags"
        choices={choices('Heavy', 'Indoor', 'Noisy', 'Outdoor', 'Popular')}
      />
    </TabbedForm.Tab>
  </TabbedForm>
);

export default {
  icon,
  list,
  show,
  options: { label: 'Equipment' },
  edit: <Edit mutationMode="pessimistic"><Form toolbar={<ConfirmingToolbar />} /></Edit>,
  create: <Create redirect="show"><Form /></Create>,
};
