import { useState } from "react";
import { createRoot } from "react-dom/client";
import {
  Alert, AppBar, Avatar, Badge, Box, Button, CssBaseline, Drawer, IconButton, List, ListItem,
  ListItemButton, ListItemIcon, ListItemText, Menu, MenuItem, Snackbar, Toolbar, Typography,
} from "@mui/material";
import DashboardIcon from "@mui/icons-material/Dashboard";
import EventIcon from "@mui/icons-material/Event";
import FolderIcon from "@mui/icons-material/Folder";
import NotificationsIcon from "@mui/icons-material/Notifications";
import PeopleIcon from "@mui/icons-material/People";
import ReceiptIcon from "@mui/icons-material/Receipt";
import SettingsIcon from "@mui/icons-material/Settings";
import StorefrontIcon from "@mui/icons-material/Storefront";
import { AdapterDayjs } from "@mui/x-date-pickers/AdapterDayjs";
import { LocalizationProvider } from "@mui/x-date-pickers/LocalizationProvider";
import Booking from "./booking.jsx";
import Catalog from "./catalog.jsx";
import Dashboard from "./dashboard.jsx";
import Documents from "./documents.jsx";
import Orders from "./orders.jsx";
import Settings from "./settings.jsx";
import Team from "./team.jsx";

const SCREENS = [
  ["/", "Dashboard", DashboardIcon, Dashboard],
  ["/orders", "Orders", ReceiptIcon, Orders],
  ["/catalog", "Catalog", StorefrontIcon, Catalog],
  ["/booking", "New booking", EventIcon, Booking],
  ["/documents", "Documents", FolderIcon, Documents],
  ["/team", "Team", PeopleIcon, Team],
  ["/settings", "Settings", SettingsIcon, Settings],
];
const NEWS = [
  ["Generator returned damaged", "10 minutes ago"],
  ["Payment received from Fernhill School", "2 hours ago"],
  ["Van 2 is due for service", "Yesterday"],
];

function App() {
  const [path, setPath] = useState(location.pathname);
  const [message, setMessage] = useState("");
  const [news, setNews] = useState(NEWS);
  const [newsOpen, setNewsOpen] = useState(false);
  const [anchor, setAnchor] = useState(null);
  const go = (to) => {
    history.pushState(null, "", to);
    setPath(to);
    setAnchor(null);
  };
  const [, title, , Screen] = SCREENS.find(([to]) => to === path) ?? SCREENS[0];
  return (
    <Box sx={{ display: "flex" }}>
      <CssBaseline />
      <AppBar position="fixed">
        <Toolbar variant="dense">
          <Typography variant="h6" component="div" sx={{ flexGrow: 1 }}>Larkspur Hire</Typography>
          <IconButton color="inherit" onClick={() => setNewsOpen(true)}>
            <Badge badgeContent={news.length} color="error"><NotificationsIcon /></Badge>
          </IconButton>
          <IconButton onClick={(event) => setAnchor(event.currentTarget)} sx={{ ml: 1 }}>
            <Avatar sx={{ width: 30, height: 30, fontSize: 14 }}>NQ</Avatar>
          </IconButton>
          <Menu anchorEl={anchor} open={Boolean(anchor)} onClose={() => setAnchor(null)}>
            <MenuItem onClick={() => go("/settings")}>My account</MenuItem>
            <MenuItem onClick={() => go("/team")}>Manage team</MenuItem>
            <MenuItem disabled>Switch company</MenuItem>
          </Menu>
        </Toolbar>
      </AppBar>
      <Drawer variant="permanent"
        sx={{ width: 200, flexShrink: 0, "& .MuiDrawer-paper": { width: 200, zIndex: 1000 } }}>
        <Toolbar variant="dense" />
        <List>
          {SCREENS.map(([to, label, Icon]) => (
            <ListItem key={to} disablePadding>
              <ListItemButton selected={to === path} onClick={() => go(to)}>
                <ListItemIcon><Icon /></ListItemIcon>
                <ListItemText primary={label} />
              </ListItemButton>
            </ListItem>
          ))}
        </List>
      </Drawer>
      <Box component="main" sx={{ flexGrow: 1, p: 3, mt: 5, minWidth: 0 }}>
        <Typography variant="h5" component="h1" gutterBottom>{title}</Typography>
        <Screen notify={setMessage} go={go} />
      </Box>
      <Drawer anchor="right" open={newsOpen} onClose={() => setNewsOpen(false)}>
        <Box sx={{ width: 340, p: 2 }}>
          <Typography variant="h6">Notifications</Typography>
          <List>
            {news.map(([text, when]) => (
              <ListItem key={text} divider>
                <ListItemText primary={text} secondary={when} />
              </ListItem>
            ))}
          </List>
          {news.length === 0 && <Typography gutterBottom>You are all caught up</Typography>}
          <Button disabled={news.length === 0} onClick={() => setNews([])}>Clear all</Button>
          <Button onClick={() => setNewsOpen(false)}>Close</Button>
        </Box>
      </Drawer>
      <Snackbar open={Boolean(message)}>
        <Alert severity="success" variant="filled" onClose={() => setMessage("")}>{message}</Alert>
      </Snackbar>
    </Box>
  );
}

createRoot(document.getElementById("root")).render(
  <LocalizationProvider dateAdapter={AdapterDayjs}><App /></LocalizationProvider>,
);
