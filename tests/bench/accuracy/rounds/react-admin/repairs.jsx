import {
  BooleanField, BooleanInput, DataTable, DeleteButton, Edit, List, ReferenceField, SelectInput,
  SimpleForm, TextInput, required,
} from 'react-admin';
import icon from '@mui/icons-material/esm/Build';
import { choices } from './data';
import { ConfirmingToolbar, money } from './equipment';

const list = (
  <List>
    <DataTable bulkActionButtons={false}>
      <DataTable.Col source="fault" />
      <DataTable.Col source="equipment_id" label="Machine">
        <ReferenceField source="equipment_id" reference="equipment" />
      </DataTable.Col>
      <DataTable.Col source="priority" />
      <DataTable.NumberCol source="cost" options={money} />
      <DataTable.Col source="done" label="Fixed" field={BooleanField} />
      <DataTable.Col><DeleteButton mutationMode="pessimistic" /></DataTable.Col>
    </DataTable>
  </List>
);

const edit = (
  <Edit mutationMode="pessimistic">
    <SimpleForm toolbar={<ConfirmingToolbar />}>
      <TextInput source="fault" validate={required()} />
      <SelectInput source="priority" choices={choices('Low', 'Normal', 'High')} />
      <TextInput source="notes" multiline rows={3} />
      <BooleanInput source="done" label="Fixed" />
    </SimpleForm>
  </Edit>
);

export default { icon, list, edit, recordRepresentation: 'fault' };
