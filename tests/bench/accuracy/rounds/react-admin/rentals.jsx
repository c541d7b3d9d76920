import {
  ArrayField, ArrayInput, AutocompleteInput, ChipField, Create, Datagrid, DateField, DateInput,
  Edit, EditButton, List, NumberField, NumberInput, ReferenceField, ReferenceInput, SelectInput,
  Show, ShowButton, SimpleFormIterator, SimpleShowLayout, TabbedForm, TextField, TextInput,
  minValue, required,
} from 'react-admin';
import icon from '@mui/icons-material/esm/EventNote';
import { choices } from './data';
import { ConfirmingToolbar, money } from './equipment';

const statuses = choices('Reserved', 'On hire', 'Overdue', 'Returned');
const byName = { field: 'name', order: 'ASC' };
const afterStart = (end, { start }) => (end < start ? 'Cannot be before the start date' : undefined);
const filters = [
  <SelectInput source="status" choices={statuses} alwaysOn />,
  <ReferenceInput source="customer_id" reference="customers" sort={byName} />,
  <DateInput source="start_gte" label="Starts after" />,
];

const Lines = () => (
  <ArrayField source="lines" label="Items">
    <Datagrid bulkActionButtons={false} rowClick={false}>
      <ReferenceField source="item" reference="equipment" sortable={false} />
      <NumberField source="quantity" sortable={false} />
    </Datagrid>
  </ArrayField>
);

const list = (
  <List filters={filters}>
    <Datagrid expand={<Lines />} rowClick={false}>
      <TextField source="reference" />
      <ReferenceField source="customer_id" reference="customers" />
      <DateField source="start" label="Start date" locales="en-US" />
      <ChipField source="status" size="small" />
      <NumberField source="deposit" options={money} />
      <ShowButton />
      <EditButton />
    </Datagrid>
  </List>
);

const show = (
  <Show>
    <SimpleShowLayout>
      <TextField source="reference" />
      <ReferenceField source="customer_id" reference="customers" />
      <DateField source="start" label="Start date" locales="en-US" />
      <DateField source="end" label="Return date" locales="en-US" />
      <TextField source="status" />
      <NumberField source="deposit" options={money} />
      <Lines />
    </SimpleShowLayout>
  </Show>
);

const Form = (props) => (
  <TabbedForm {...props}>
    <TabbedForm.Tab label="Booking">
      <TextInput source="reference" readOnly defaultValue="R-1010" />
      <ReferenceInput source="customer_id" reference="customers" sort={byName}>
        <AutocompleteInput validate={required()} />
      </ReferenceInput>
      <DateInput source="start" label="Start date" validate={required()} />
      <DateInput source="end" label="Return date" validate={[required(), afterStart]} />
      <SelectInput source="status" choices={statuses} defaultValue="Reserved" />
    </TabbedForm.Tab>
    <TabbedForm.Tab label="Items" path="items">
      <ArrayInput source="lines" label="Hired items">
        <SimpleFormIterator inline>
          <ReferenceInput source="item" reference="equipment" sort={byName}>
            <AutocompleteInput validate={required()} />
          </ReferenceInput>
          <NumberInput source="quantity" defaultValue={1} validate={minValue(1)} />
        </SimpleFormIterator>
      </ArrayInput>
      <NumberInput source="deposit" />
    </TabbedForm.Tab>
  </TabbedForm>
);

export default {
  icon,
  list,
  show,
  recordRepresentation: 'reference',
  edit: (
    <Edit mutationMode="pessimistic" redirect="show"><Form toolbar={<ConfirmingToolbar />} /></Edit>
  ),
  create: <Create redirect="show"><Form /></Create>,
};
