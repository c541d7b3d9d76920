import {
  BooleanField, BooleanInput, CheckboxGroupInput, Create, Datagrid, Edit, EmailField, FilterList,
  FilterListItem, FilterLiveSearch, List, NumberField, NumberInput, RadioButtonGroupInput,
  ReferenceManyField, Show, SimpleShowLayout, TabbedForm, TextField, TextInput, email, maxValue,
  required,
} from 'react-admin';
import { Card, CardContent } from '@mui/material';
import icon from '@mui/icons-material/esm/People';
import { choices } from './data';
import { ConfirmingToolbar, money } from './equipment';

const types = ['Private', 'Trade', 'Charity'];

const Sidebar = () => (
  <Card sx={{ order: -1, mr: 2, mt: 8, width: 190, flexShrink: 0 }}>
    <CardContent>
      <FilterLiveSearch />
      <FilterList label="Account type">
        {types.map((type) => <FilterListItem key={type} label={type} value={{ type }} />)}
      </FilterList>
      <FilterList label="Subscribed">
        <FilterListItem label="Yes" value={{ newsletter: true }} />
        <FilterListItem label="No" value={{ newsletter: false }} />
      </FilterList>
    </CardContent>
  </Card>
);

const list = (
  <List aside={<Sidebar />}>
    <Datagrid>
      <TextField source="name" />
      <EmailField source="email" />
      <TextField source="type" />
      <TextField source="city" />
      <NumberField source="limit" label="Credit limit" options={money} />
    </Datagrid>
  </List>
);

const show = (
  <Show>
    <SimpleShowLayout>
      <TextField source="name" />
      <EmailField source="email" />
      <TextField source="type" label="Account type" />
      <TextField source="city" />
      <NumberField source="limit" label="Credit limit" options={money} />
      <BooleanField source="newsletter" />
      <ReferenceManyField reference="rentals" target="customer_id" label="Rental history">
        <Datagrid bulkActionButtons={false}>
          <TextField source="reference" />
          <TextField source="status" />
          <NumberField source="deposit" options={money} />
        </Datagrid>
      </ReferenceManyField>
    </SimpleShowLayout>
  </Show>
);

const Form = (props) => (
  <TabbedForm {...props}>
    <TabbedForm.Tab label="Identity">
      <TextInput source="name" validate={required()} />
      <TextInput source="email" validate={[required(), email()]} />
      <TextInput source="city" resettable />
      <RadioButtonGroupInput
        source="type"
        label="Account type"
        choices={choices(...types)}
        defaultValue="Private"
      />
    </TabbedForm.Tab>
    <TabbedForm.Tab label="Preferences" path="preferences">
      <NumberInput
        source="limit"
        label="Credit limit"
        helperText="Reviewed once a year"
        validate={maxValue(10000)}
      />
      <CheckboxGroupInput
        source="channels"
        label="Contact by"
        choices={choices('Email', 'SMS', 'Phone', 'Post')}
      />
      <BooleanInput source="newsletter" />
    </TabbedForm.Tab>
  </TabbedForm>
);

export default {
  icon,
  list,
  show,
  edit: <Edit mutationMode="pessimistic"><Form toolbar={<ConfirmingToolbar />} /></Edit>,
  create: <Create redirect="list"><Form /></Create>,
};
