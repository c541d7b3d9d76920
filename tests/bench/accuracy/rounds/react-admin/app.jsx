import { createRoot } from 'react-dom/client';
import { Admin, Notification, Resource, Title, useGetList } from 'react-admin';
import fakeDataProvider from 'ra-data-fakerest';
import { Card, CardContent, Stack, Typography } from '@mui/material';
import customers from './customers';
import { data } from './data';
import equipment from './equipment';
import rentals from './rentals';
import repairs from './repairs';

const authProvider = {
  async login({ username, password }) {
    if (username !== 'marlo' || password !== 'toolshed') {
      throw new Error('Unknown username or password');
    }
    localStorage.setItem('user', username);
  },
  async logout() {
    localStorage.removeItem('user');
  },
  async checkAuth() {
    if (!localStorage.getItem('user')) {
      throw Object.assign(new Error(), { message: false });
    }
  },
  async checkError() {},
  async getIdentity() {
    return { id: 1, fullName: 'Marlo Venwick' };
  },
};

const Figure = ({ label, resource, filter }) => {
  const { total } = useGetList(resource, { filter });
  return (
    <Card sx={{ flex: 1 }}>
      <CardContent>
        <Typography color="text.secondary">{label}</Typography>
        <Typography variant="h4" component="p">{total}</Typography>
      </CardContent>
    </Card>
  );
};

const Dashboard = () => (
  <Stack spacing={2} sx={{ mt: 2 }}>
    <Title title="Fernhollow Hire" />
    <Typography variant="h5">Today at the depot</Typography>
    <Stack direction="row" spacing={2}>
      <Figure label="Overdue rentals" resource="rentals" filter={{ status: 'Overdue' }} />
      <Figure label="Open repairs" resource="repairs" filter={{ done: false }} />
      <Figure label="Ready to hire" resource="equipment" filter={{ available: true }} />
    </Stack>
  </Stack>
);

const SlowNotification = () => <Notification autoHideDuration={30000} />;

createRoot(document.getElementById('root')).render(
  <Admin
    disableTelemetry
    authProvider={authProvider}
    dataProvider={fakeDataProvider(data)}
    dashboard={Dashboard}
    notification={SlowNotification}
  >
    <Resource name="equipment" {...equipment} />
    <Resource name="customers" {...customers} />
    <Resource name="rentals" {...rentals} />
    <Resource name="repairs" {...repairs} />
  </Admin>,
);
